package io.hivejoin.run.format;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.CancellableThread;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.io.parquet.convert.HiveSchemaConverter;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriter;
import org.apache.hadoop.hive.serde2.io.ParquetHiveRecord;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Parquet. Hive's own formats pass a schema on as text, which cannot hold a name with a blank, and
 * they infer no type for a timestamp. So this calls the library below them.
 */
public final class ParquetFiles {
  private ParquetFiles() {}

  public static TypedRows read(Path file, Configuration conf) throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, conf))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      ParquetValues values = new ParquetValues(reader.getFileMetaData().getKeyValueMetaData());
      List<ParquetValues.Field> fields = values.fieldsOf(schema);
      return new TypedRows(
          schema.getFields().stream().map(Type::getName).toList(),
          fields.stream().map(ParquetValues.Field::type).toList(),
          action -> forEach(file, conf, row -> action.accept(ParquetValues.of(fields, row))));
    }
  }

  private static void forEach(Path file, Configuration conf, IOConsumer<Group> action)
      throws IOException {
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(file, conf))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (int block = 0; block < reader.getRowGroups().size(); block++) {
        if (reader.getRowGroups().get(block).getRowCount() == 0) {
          continue;
        }
        PageReadStore pages = reader.readRowGroup(block);
        RecordReader<Group> rows =
            new ColumnIOFactory(reader.getFileMetaData().getCreatedBy())
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          CancellableThread.check();
          action.accept(rows.read());
        }
      }
    }
  }

  static void write(TypedRows rows, Path file, Configuration general) throws IOException {
    Configuration conf = new Configuration(general);
    // Hive's default, INT96, is shifted by the local time zone.
    conf.setBoolean("hive.parquet.write.int64.timestamp", true);
    conf.set("hive.parquet.timestamp.time.unit", needsNanos(rows) ? "nanos" : "micros");
    StructObjectInspector inspector = rows.inspector();
    try (ParquetWriter<ParquetHiveRecord> writer =
        new Builder(file, HiveSchemaConverter.convert(rows.names(), rows.types(), conf))
            .withConf(conf)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      rows.source().forEach(row -> writer.write(new ParquetHiveRecord(row, inspector)));
    }
  }

  /** Fewer programs read nanoseconds, and they reach only from 1678 to 2261. */
  private static boolean needsNanos(TypedRows rows) throws IOException {
    AtomicBoolean fine = new AtomicBoolean();
    AtomicBoolean far = new AtomicBoolean();
    if (rows.types().stream().anyMatch(type -> type.getTypeName().contains("timestamp"))) {
      rows.source().forEach(row -> noteTimes(row, fine, far));
    }
    if (fine.get() && far.get()) {
      throw new IOException(
          "Parquet cannot hold both nanoseconds and times outside the years 1678 to 2261; write ORC");
    }
    return fine.get();
  }

  private static void noteTimes(@Nullable Object value, AtomicBoolean fine, AtomicBoolean far) {
    if (value instanceof Timestamp time) {
      fine.compareAndSet(false, time.getNanos() % 1000 != 0);
      far.compareAndSet(false, time.getYear() < 1678 || time.getYear() > 2261);
    } else if (value instanceof Iterable<?> values) {
      values.forEach(inner -> noteTimes(inner, fine, far));
    } else if (value instanceof Map<?, ?> map) {
      noteTimes(List.of(map.keySet(), map.values()), fine, far);
    }
  }

  private static final class Builder extends ParquetWriter.Builder<ParquetHiveRecord, Builder> {
    private final MessageType schema;

    Builder(Path file, MessageType schema) {
      super(file);
      this.schema = schema;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<ParquetHiveRecord> getWriteSupport(Configuration conf) {
      return new WriteSupport<>() {
        private @Nullable DataWritableWriter writer;

        @Override
        public WriteContext init(Configuration unused) {
          return new WriteContext(
              schema, Map.of(DataWritableWriteSupport.WRITER_DATE_PROLEPTIC, "true"));
        }

        @Override
        public void prepareForWrite(RecordConsumer consumer) {
          writer = new DataWritableWriter(consumer, schema, true, conf);
        }

        @Override
        public void write(ParquetHiveRecord row) {
          requireNonNull(writer).write(row);
        }
      };
    }
  }
}
