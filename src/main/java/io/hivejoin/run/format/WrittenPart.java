package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hivejoin.text.Records;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExtractRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.lazy.LazyInteger;
import org.apache.hadoop.hive.serde2.lazy.LazyLong;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * Rows that Hive wrote as text, read back as their types. Unlike a user's file, they have one
 * spelling for each value, and NaN is a number.
 */
public record WrittenPart(List<RowChunk> chunks, List<TypeInfo> columns) implements TypedRows.Part {
  // Each part becomes a row group of Parquet, or a stripe of ORC.
  private static final long BYTES = 64L << 20;
  private static final int DATE_LENGTH = "2024-03-01".length();
  private static final int TIME_LENGTH = " 09:30:00".length();

  public static List<TypedRows.Part> allOf(List<RowChunk> chunks, List<TypeInfo> columns) {
    List<TypedRows.Part> parts = new ArrayList<>();
    for (int first = 0, end = 0; first < chunks.size(); first = end) {
      for (long bytes = 0; end < chunks.size() && bytes < BYTES; end++) {
        bytes += chunks.get(end).length();
      }
      parts.add(new WrittenPart(chunks.subList(first, end), columns));
    }
    return parts;
  }

  @Override
  public void writeText(List<TypeInfo> types, OutputStream out) throws IOException {
    for (RowChunk chunk : chunks) {
      chunk.copyTo(out);
    }
  }

  @Override
  public void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException {
    VectorExtractRow writables = new VectorExtractRow();
    try {
      writables.init(columns.toArray(TypeInfo[]::new));
    } catch (HiveException e) {
      throw new IOException(e);
    }
    List<? extends PrimitiveObjectInspector> inspectors =
        columns.stream()
            .map(
                type ->
                    PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
                        (PrimitiveTypeInfo) type))
            .toList();
    forEachBatch(
        batch -> {
          for (int row = 0; row < batch.size; row++) {
            Object[] values = new Object[columns.size()];
            writables.extractRow(batch, row, values);
            Arrays.setAll(
                values, column -> inspectors.get(column).getPrimitiveJavaObject(values[column]));
            action.accept(Arrays.asList(values));
          }
        });
  }

  /** No vector repeats, and a decimal of up to 18 digits is a long. */
  void forEachBatch(IOConsumer<VectorizedRowBatch> action) throws IOException {
    TypeDescription schema = TypeDescription.createStruct();
    columns.forEach(type -> schema.addField("", OrcInputFormat.convertTypeInfo(type)));
    VectorizedRowBatch batch = schema.createRowBatchV2();
    for (RowChunk chunk : chunks) {
      chunk.forEachBatch(
          records -> {
            batch.reset();
            batch.size = records.size();
            for (int column = 0; column < columns.size(); column++) {
              fill(
                  batch.cols[column],
                  schema.getChildren().get(column).getCategory(),
                  records,
                  column);
            }
            action.accept(batch);
          });
    }
  }

  private static void fill(
      ColumnVector vector, TypeDescription.Category type, Records records, int place) {
    HiveDecimalWritable decimal = new HiveDecimalWritable();
    if (vector instanceof DateColumnVector days) {
      days.setUsingProlepticCalendar(true);
    } else if (vector instanceof TimestampColumnVector times) {
      times.setIsUTC(true);
      times.setUsingProlepticCalendar(true);
    }
    for (int row = 0; row < records.size(); row++) {
      int field = records.field(row, place);
      if (field < 0) {
        vector.noNulls = false;
        vector.isNull[row] = true;
        continue;
      }
      byte[] text = records.fieldBytes(field);
      int start = records.fieldStart(field);
      int length = records.fieldLength(field);
      switch (type) {
        case STRING, VARCHAR -> ((BytesColumnVector) vector).setRef(row, text, start, length);
        case CHAR ->
            ((BytesColumnVector) vector)
                .setRef(
                    row, text, start, StringExpr.rightTrimAndTruncate(text, start, length, length));
        case BOOLEAN -> ((LongColumnVector) vector).vector[row] = text[start] == 't' ? 1 : 0;
        case BYTE, SHORT, INT, LONG ->
            ((LongColumnVector) vector).vector[row] = LazyLong.parseLong(text, start, length);
        case FLOAT ->
            ((DoubleColumnVector) vector).vector[row] =
                Float.parseFloat(new String(text, start, length, US_ASCII));
        case DOUBLE ->
            ((DoubleColumnVector) vector).vector[row] =
                Double.parseDouble(new String(text, start, length, US_ASCII));
        case DATE -> ((LongColumnVector) vector).vector[row] = dayOf(text, start, length);
        case TIMESTAMP -> setTime((TimestampColumnVector) vector, row, text, start, length);
        case DECIMAL -> {
          decimal.setFromBytes(text, start, length);
          if (vector instanceof Decimal64ColumnVector narrow) {
            narrow.set(row, decimal);
          } else {
            ((DecimalColumnVector) vector).set(row, decimal);
          }
        }
        default -> throw new IllegalArgumentException("text holds no " + type);
      }
    }
  }

  /** A year may have a sign, and more than four digits. */
  private static long dayOf(byte[] text, int start, int length) {
    int end = start + length;
    return LocalDate.of(
            LazyInteger.parseInt(text, start, length - "-03-01".length()),
            twoDigits(text, end - 5),
            twoDigits(text, end - 2))
        .toEpochDay();
  }

  private static void setTime(
      TimestampColumnVector times, int row, byte[] text, int start, int length) {
    int blank = start + DATE_LENGTH;
    while (text[blank] != ' ') {
      blank++;
    }
    int nanos = 0;
    for (int digit = blank + TIME_LENGTH + 1, unit = 100_000_000;
        digit < start + length;
        digit++, unit /= 10) {
      nanos += (text[digit] - '0') * unit;
    }
    long hours = dayOf(text, start, blank - start) * 24 + twoDigits(text, blank + 1);
    long seconds = (hours * 60 + twoDigits(text, blank + 4)) * 60 + twoDigits(text, blank + 7);
    times.time[row] = seconds * 1000 + nanos / 1_000_000;
    times.nanos[row] = nanos;
  }

  private static int twoDigits(byte[] text, int start) {
    return (text[start] - '0') * 10 + text[start + 1] - '0';
  }
}
