package io.hivejoin.run.format;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.engine.InOrder;
import io.hivejoin.hive.VectorText;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.Reader;
import org.apache.hadoop.hive.ql.io.orc.RecordReader;
import org.apache.hadoop.hive.ql.io.orc.Writer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile.WriterImplementation;
import org.apache.orc.StripeInformation;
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
            reader.getStripes().stream()
                .<TypedRows.Part>map(stripe -> new Stripe(file, stripe, conf))
                .toList());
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

  private record Stripe(Path file, StripeInformation stripe, Configuration conf)
      implements TypedRows.Part {
    private RecordReader rowsOf(Reader reader) throws IOException {
      return reader.rowsOptions(reader.options().range(stripe.getOffset(), stripe.getLength()));
    }

    @Override
    public void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException {
      try (Reader reader = open(file, conf);
          RecordReader rows = rowsOf(reader)) {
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

    @Override
    public void writeText(List<TypeInfo> types, OutputStream out) throws IOException {
      if (!VectorText.spells(types)) {
        TypedRows.Part.super.writeText(types, out);
        return;
      }
      RowWriter writer = new RowWriter(Separator.TAB);
      VectorText text = new VectorText(types, false, writer);
      try (Reader reader = open(file, conf);
          RecordReader rows = rowsOf(reader)) {
        for (VectorizedRowBatch batch = reader.getSchema().createRowBatchV2();
            rows.nextBatch(batch); ) {
          CancellableThread.check();
          for (int row = 0; row < batch.size; row++) {
            for (int column = 0; column < batch.cols.length; column++) {
              text.add(column, batch.cols[column], row);
            }
            writer.endRow();
          }
          TypedRows.drain(writer, out);
        }
      }
    }
  }

  /** Makes one file, of parts that are written beside it. Returns the number of rows. */
  public static long write(TypedRows rows, Path file, Configuration conf) throws IOException {
    if (rows.parts().size() <= 1) {
      return write(rows, rows.parts(), file, conf);
    }
    Path folder = new Path(file.getParent(), "_" + file.getName() + "-parts");
    FileSystem files = SourceFile.fileSystemOf(file, conf);
    try {
      List<Path> parts = writeParts(rows, folder, conf);
      // It passes over a file that it cannot add.
      if (!OrcFile.mergeFiles(file, optionsFor(rows, file, conf), parts).equals(parts)) {
        throw new IOException("its parts could not be put together");
      }
    } finally {
      files.delete(folder, true);
    }
    try (Reader reader = openWith(file, conf)) {
      return reader.getNumberOfRows();
    }
  }

  /** Makes a file of each part, on all cores, and names them as Hive's tasks would. */
  public static List<Path> writeParts(TypedRows rows, Path folder, Configuration conf)
      throws IOException {
    List<Path> files = new ArrayList<>();
    InOrder.map(
        IntStream.range(0, rows.parts().size()).boxed().toList(),
        part -> {
          Path file = new Path(folder, String.format(Locale.ROOT, "%06d_0", part));
          write(rows, List.of(rows.parts().get(part)), file, conf);
          return file;
        },
        files::add);
    return files;
  }

  private static long write(
      TypedRows rows, List<TypedRows.Part> parts, Path file, Configuration conf)
      throws IOException {
    Writer writer = OrcFile.createWriter(file, optionsFor(rows, file, conf));
    try (writer) {
      for (TypedRows.Part part : parts) {
        if (part instanceof WrittenPart written) {
          written.forEachBatch(writer::addRowBatch);
        } else {
          part.forEach(writer::addRow);
        }
      }
    }
    return writer.getNumberOfRows();
  }

  private static OrcFile.WriterOptions optionsFor(TypedRows rows, Path file, Configuration general)
      throws IOException {
    Configuration conf = new Configuration(general);
    // Embedded Hive passes for an LLAP daemon, but has none of its memory.
    conf.setBoolean("hive.exec.orc.writer.llap.memory.manager.enabled", false);
    // A deep tree of distinct values is slow, and the hash table in its place takes 500 bytes a
    // slot.
    OrcConf.DICTIONARY_KEY_SIZE_THRESHOLD.setDouble(conf, 0.2);
    TypeDescription schema = TypeDescription.createStruct();
    for (int column = 0; column < rows.names().size(); column++) {
      schema.addField(
          rows.names().get(column), OrcInputFormat.convertTypeInfo(rows.types().get(column)));
    }
    return OrcFile.writerOptions(conf)
        .fileSystem(SourceFile.fileSystemOf(file, conf))
        .setSchema(schema)
        .compress(CompressionKind.SNAPPY)
        .inspector(rows.inspector())
        .setProlepticGregorian(true);
  }
}
