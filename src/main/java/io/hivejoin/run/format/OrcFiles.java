package io.hivejoin.run.format;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.hive.scan.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.Reader;
import org.apache.hadoop.hive.ql.io.orc.RecordReader;
import org.apache.hadoop.hive.ql.io.orc.Writer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile.WriterImplementation;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** ORC, with no shift by time zone or calendar. */
public final class OrcFiles {
  private OrcFiles() {}

  public static TypedRows read(Path file, Configuration conf) throws IOException {
    try (Reader reader = open(file, conf)) {
      if (OrcInputFormat.isOriginal(reader)) {
        return new TypedRows(
            reader.getSchema().getFieldNames(),
            ((StructTypeInfo)
                    TypeInfoUtils.getTypeInfoFromObjectInspector(reader.getObjectInspector()))
                .getAllStructFieldTypeInfos(),
            action -> forEach(file, conf, action));
      }
    }
    throw new IOException("it is a part of a transactional table; name that as table:DB.NAME");
  }

  /** A file may not name its calendar. Only Java's writer has used the Julian one before 1582. */
  private static Reader open(Path file, Configuration general) throws IOException {
    Configuration conf = new Configuration(general);
    try (Reader reader = openWith(file, general)) {
      OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
          conf,
          reader.getWriterVersion().getWriterImplementation() != WriterImplementation.ORC_JAVA);
    }
    return openWith(file, conf);
  }

  private static Reader openWith(Path file, Configuration conf) throws IOException {
    return OrcFile.createReader(
        file,
        OrcFile.readerOptions(conf)
            .filesystem(SourceFile.fileSystemOf(file, conf))
            .useUTCTimestamp(true));
  }

  /** Gives the rows of a file that Hive or {@link #write} made. */
  public static void forEach(
      Path file, Configuration conf, IOConsumer<List<@Nullable Object>> action) throws IOException {
    try (Reader reader = open(file, conf);
        RecordReader rows = reader.rows()) {
      for (Object row = null; rows.hasNext(); ) {
        CancellableThread.check();
        row = rows.next(row);
        List<@Nullable Object> values = new ArrayList<>();
        ObjectInspectorUtils.copyToStandardObject(
            values,
            row,
            (StructObjectInspector) reader.getObjectInspector(),
            ObjectInspectorUtils.ObjectInspectorCopyOption.JAVA);
        action.accept(values);
      }
    }
  }

  /** Returns the number of rows. */
  public static long write(TypedRows rows, Path file, Configuration general) throws IOException {
    Configuration conf = new Configuration(general);
    // Embedded Hive passes for an LLAP daemon, but has none of its memory.
    conf.setBoolean("hive.exec.orc.writer.llap.memory.manager.enabled", false);
    TypeDescription schema = TypeDescription.createStruct();
    for (int column = 0; column < rows.names().size(); column++) {
      schema.addField(
          rows.names().get(column), OrcInputFormat.convertTypeInfo(rows.types().get(column)));
    }
    try (Writer writer =
        OrcFile.createWriter(
            file,
            OrcFile.writerOptions(conf)
                .fileSystem(SourceFile.fileSystemOf(file, conf))
                .setSchema(schema)
                .inspector(rows.inspector())
                .setProlepticGregorian(true))) {
      long[] written = {0};
      rows.source()
          .forEach(
              row -> {
                writer.addRow(row);
                written[0]++;
              });
      return written[0];
    }
  }
}
