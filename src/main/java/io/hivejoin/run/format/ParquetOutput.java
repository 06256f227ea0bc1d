package io.hivejoin.run.format;

import com.google.common.primitives.Longs;
import io.hivejoin.engine.InOrder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.parquet.convert.HiveSchemaConverter;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriter;
import org.apache.hadoop.hive.serde2.io.ParquetHiveRecord;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;

/**
 * Writes a Parquet file with Hive's schema. Each part becomes a row group, on a core of its own.
 */
final class ParquetOutput {
  private static final ParquetProperties PROPERTIES = ParquetProperties.builder().build();

  private record RowGroup(ColumnChunkPageWriteStore pages, long rows) {}

  private final TypedRows rows;
  private final Configuration conf;
  private final MessageType schema;
  private final boolean inNanos;

  private ParquetOutput(TypedRows rows, Configuration general) throws IOException {
    this.rows = rows;
    inNanos = TimePrecision.needsNanos(rows);
    conf = new Configuration(general);
    // Hive's default, INT96, is shifted by the local time zone.
    conf.setBoolean("hive.parquet.write.int64.timestamp", true);
    conf.set("hive.parquet.timestamp.time.unit", inNanos ? "nanos" : "micros");
    schema = HiveSchemaConverter.convert(rows.names(), rows.types(), conf);
  }

  static void write(TypedRows rows, Path file, Configuration conf) throws IOException {
    ParquetOutput output = new ParquetOutput(rows, conf);
    ParquetFileWriter writer =
        new ParquetFileWriter(
            HadoopOutputFile.fromPath(file, conf),
            output.schema,
            ParquetFileWriter.Mode.CREATE,
            ParquetWriter.DEFAULT_BLOCK_SIZE,
            0,
            PROPERTIES.getColumnIndexTruncateLength(),
            PROPERTIES.getStatisticsTruncateLength(),
            PROPERTIES.getPageWriteChecksumEnabled());
    writer.start();
    InOrder.map(
        rows.parts(),
        output::encode,
        group -> {
          if (group.rows > 0) {
            writer.startBlock(group.rows);
            group.pages.flushToFileWriter(writer);
            writer.endBlock();
          }
        });
    writer.end(Map.of(DataWritableWriteSupport.WRITER_DATE_PROLEPTIC, "true"));
  }

  private RowGroup encode(TypedRows.Part part) throws IOException {
    CodecFactory codecs = new CodecFactory(conf, PROPERTIES.getPageSizeThreshold());
    try {
      ColumnChunkPageWriteStore pages =
          new ColumnChunkPageWriteStore(
              codecs.getCompressor(CompressionCodecName.SNAPPY),
              schema,
              PROPERTIES.getAllocator(),
              PROPERTIES.getColumnIndexTruncateLength());
      ColumnWriteStore columns = PROPERTIES.newColumnWriteStore(schema, pages, pages);
      long[] count = {0};
      if (part instanceof WrittenPart written) {
        written.forEachBatch(
            batch -> {
              add(batch, columns);
              count[0] += batch.size;
            });
      } else {
        RecordConsumer consumer =
            new ColumnIOFactory().getColumnIO(schema).getRecordWriter(columns);
        DataWritableWriter records = new DataWritableWriter(consumer, schema, true, conf);
        StructObjectInspector inspector = rows.inspector();
        part.forEach(
            row -> {
              records.write(new ParquetHiveRecord(row, inspector));
              count[0]++;
            });
        consumer.flush();
      }
      columns.flush();
      columns.close();
      return new RowGroup(pages, count[0]);
    } finally {
      codecs.release();
    }
  }

  private void add(VectorizedRowBatch batch, ColumnWriteStore store) {
    List<ColumnDescriptor> columns = schema.getColumns();
    ColumnWriter[] writers =
        columns.stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
    IntConsumer[] values = new IntConsumer[writers.length];
    Arrays.setAll(
        values, column -> adder(batch.cols[column], columns.get(column), writers[column]));
    for (int row = 0; row < batch.size; row++) {
      for (int column = 0; column < writers.length; column++) {
        if (batch.cols[column].isNull[row]) {
          writers[column].writeNull(0, 0);
        } else {
          values[column].accept(row);
        }
      }
      store.endRecord();
    }
  }

  /** Returns what writes the value of a row. All columns are optional, so it has the level 1. */
  private IntConsumer adder(ColumnVector vector, ColumnDescriptor column, ColumnWriter writer) {
    if (vector instanceof TimestampColumnVector times) {
      long unit = inNanos ? 1 : 1000;
      return row ->
          writer.write(
              Math.floorDiv(times.time[row], 1000) * (1_000_000_000 / unit)
                  + times.nanos[row] / unit,
              0,
              1);
    }
    int width = column.getPrimitiveType().getTypeLength();
    return switch (column.getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> row -> writer.write(((LongColumnVector) vector).vector[row] != 0, 0, 1);
      case INT32 -> row -> writer.write((int) ((LongColumnVector) vector).vector[row], 0, 1);
      case INT64 -> row -> writer.write(((LongColumnVector) vector).vector[row], 0, 1);
      case FLOAT -> row -> writer.write((float) ((DoubleColumnVector) vector).vector[row], 0, 1);
      case DOUBLE -> row -> writer.write(((DoubleColumnVector) vector).vector[row], 0, 1);
      case FIXED_LEN_BYTE_ARRAY -> row -> writer.write(decimalOf(vector, row, width), 0, 1);
      default -> {
        BytesColumnVector texts = (BytesColumnVector) vector;
        yield row ->
            writer.write(
                Binary.fromReusedByteArray(texts.vector[row], texts.start[row], texts.length[row]),
                0,
                1);
      }
    };
  }

  /** Returns the digits in two's complement, with the highest byte first. */
  private static Binary decimalOf(ColumnVector vector, int row, int width) {
    if (vector instanceof Decimal64ColumnVector narrow) {
      return Binary.fromConstantByteArray(
          Longs.toByteArray(narrow.vector[row]), Long.BYTES - width, width);
    }
    DecimalColumnVector wide = (DecimalColumnVector) vector;
    byte[] shortest = wide.vector[row].getHiveDecimal().bigIntegerBytesScaled(wide.scale);
    byte[] bytes = new byte[width];
    Arrays.fill(bytes, (byte) (shortest[0] < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, width - shortest.length, shortest.length);
    return Binary.fromConstantByteArray(bytes);
  }
}
