package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;

/** Each vector form gives what its row form gives, with NULLs, repeating vectors and selections. */
class RowAndVectorTest {
  private static final int SIZE = 40;
  private static final int OUTPUT = 2;
  private static final List<String> RECORDS =
      List.of(
          "a,b", " 007.0 ;X", "\"x,\"\"y\"\"\",名", "", ",", "a,\\N,c", "\"open,b", "two\nlines");
  private static final List<String> LAYOUTS =
      List.of(",", ";", "blanks", "separator=,&width=2&columns=2,1");
  private static final List<String> DAYS = List.of("2024-03-01", "5 May 2001", "19991231");
  private static final List<String> FORMATS = List.of("", "dd/MM/yyyy", "separator=tab");

  /** An argument is a list of values for a column, or else a constant. */
  record Call(
      GenericUDF row, VectorExpression vector, ColumnVector output, List<Object> arguments) {}

  private static List<Call> calls() {
    byte[] comma = {','};
    return List.of(
        text(
            new FieldFunction(),
            new FieldFunction.OfLayoutColumn(0, 1, 2, OUTPUT),
            RECORDS,
            LAYOUTS,
            2L),
        text(
            new FieldFunction(),
            new FieldFunction.OfConstantLayout(0, comma, 1, OUTPUT),
            RECORDS,
            ",",
            1L),
        text(new FaultFunction(), new FaultFunction.OfLayoutColumn(0, 1, OUTPUT), RECORDS, LAYOUTS),
        text(
            new FaultFunction(),
            new FaultFunction.OfConstantLayout(0, comma, OUTPUT),
            RECORDS,
            ","),
        text(
            new LineFunction(),
            new LineFunction.Vector(0, 1, "2,0,1".getBytes(UTF_8), OUTPUT),
            RECORDS,
            LAYOUTS,
            "2,0,1"),
        text(new LooseFunction(), new LooseFunction.Vector(0, OUTPUT), RECORDS),
        number(new DateFunction(), new DateFunction.WithoutFormat(0, OUTPUT), DAYS),
        number(new DateFunction(), new DateFunction.OfFormatColumn(0, 1, OUTPUT), DAYS, FORMATS),
        number(
            new DateFunction(),
            new DateFunction.OfConstantFormat(0, "dd/MM/yyyy".getBytes(UTF_8), OUTPUT),
            List.of("03/04/2024"),
            "dd/MM/yyyy"),
        number(
            new AgainFunction(),
            new AgainFunction.Vector(0, OUTPUT),
            List.of(1L, 2L, 1L << 40, -1L)),
        number(
            new RefuseFunction(),
            new RefuseFunction.Vector(0, OUTPUT),
            Collections.singletonList(null)));
  }

  private static Call text(GenericUDF row, VectorExpression vector, Object... arguments) {
    return new Call(row, vector, new BytesColumnVector(), Arrays.asList(arguments));
  }

  private static Call number(GenericUDF row, VectorExpression vector, Object... arguments) {
    return new Call(row, vector, new LongColumnVector(), Arrays.asList(arguments));
  }

  @Property(seed = "1", tries = 60)
  void formsAgree(@ForAll long seed) throws HiveException {
    Random random = new Random(seed);
    for (Call call : calls()) {
      call.row()
          .initialize(
              call.arguments().stream()
                  .map(RowAndVectorTest::inspectorOf)
                  .toArray(ObjectInspector[]::new));
      // The second batch finds the first one's values in the output.
      compareOnABatch(call, random);
      compareOnABatch(call, random);
    }
  }

  private static void compareOnABatch(Call call, Random random) throws HiveException {
    VectorizedRowBatch batch = new VectorizedRowBatch(3);
    List<List<Object>> values = new ArrayList<>();
    for (Object argument : call.arguments()) {
      values.add(
          argument instanceof List<?> choices
              ? fill(batch, values.size(), choices, random)
              : Collections.nCopies(SIZE, argument));
    }
    batch.cols[OUTPUT] = call.output();
    batch.selectedInUse = random.nextBoolean();
    int[] rows =
        IntStream.range(0, SIZE)
            .filter(row -> !batch.selectedInUse || random.nextBoolean())
            .toArray();
    System.arraycopy(rows, 0, batch.selected, 0, rows.length);
    batch.size = rows.length;

    call.vector().evaluate(batch);

    for (int row : rows) {
      Object expected =
          call.row()
              .evaluate(
                  values.stream()
                      .map(column -> new GenericUDF.DeferredJavaObject(writable(column.get(row))))
                      .toArray(GenericUDF.DeferredObject[]::new));
      assertThat(valueAt(call.output(), row))
          .as("%s, row %d", call.vector().getClass(), row)
          .isEqualTo(plain(expected));
    }
  }

  private static List<Object> fill(
      VectorizedRowBatch batch, int column, List<?> choices, Random random) {
    ColumnVector vector =
        choices.get(0) instanceof Long ? new LongColumnVector() : new BytesColumnVector();
    batch.cols[column] = vector;
    vector.isRepeating = random.nextInt(3) == 0;
    boolean nulls = random.nextBoolean();
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < (vector.isRepeating ? 1 : SIZE); row++) {
      Object value =
          nulls && random.nextInt(4) == 0 ? null : choices.get(random.nextInt(choices.size()));
      values.add(value);
      if (value == null) {
        vector.noNulls = false;
        vector.isNull[row] = true;
      } else if (vector instanceof BytesColumnVector texts) {
        byte[] amidOthers = ("\"" + value + ",more").getBytes(UTF_8);
        texts.setRef(row, amidOthers, 1, amidOthers.length - 6);
      } else {
        ((LongColumnVector) vector).vector[row] = (Long) value;
      }
    }
    return vector.isRepeating ? Collections.nCopies(SIZE, values.get(0)) : values;
  }

  private static ObjectInspector inspectorOf(Object argument) {
    Object sample = argument instanceof List<?> choices ? choices.get(0) : argument;
    var type =
        sample instanceof Long ? TypeInfoFactory.longTypeInfo : TypeInfoFactory.stringTypeInfo;
    return argument instanceof List<?>
        ? PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(type)
        : PrimitiveObjectInspectorFactory.getPrimitiveWritableConstantObjectInspector(
            type, writable(argument));
  }

  private static Object writable(Object value) {
    return value instanceof Long number
        ? new LongWritable(number)
        : value == null ? null : new Text((String) value);
  }

  private static Object plain(Object writable) {
    if (writable instanceof DateWritableV2 day) {
      return (long) day.getDays();
    }
    if (writable instanceof BooleanWritable truth) {
      return truth.get() ? 1L : 0L;
    }
    return Objects.toString(writable, null);
  }

  private static Object valueAt(ColumnVector vector, int row) {
    int at = vector.isRepeating ? 0 : row;
    if (!vector.noNulls && vector.isNull[at]) {
      return null;
    }
    return vector instanceof BytesColumnVector texts
        ? texts.toString(at)
        : (Object) ((LongColumnVector) vector).vector[at];
  }
}
