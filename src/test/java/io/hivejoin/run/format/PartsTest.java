package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.hive.scan.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways that make no objects give the values of those that do, across several parts. */
class PartsTest {
  private static final List<TypeInfo> TYPES =
      TypeInfoUtils.getTypeInfosFromTypeString(
          "string,boolean,tinyint,int,bigint,float,double,decimal(4,4),decimal(18,2),decimal(38,10),date,timestamp");
  private static final List<String> NAMES =
      IntStream.range(0, TYPES.size()).mapToObj(column -> "c" + column).toList();
  private static final List<String> TEXTS = List.of("", " a", "two\nlines", "é\t\"", "\\N", "NaN");
  private static final int PARTS = 3;
  private static final int ROWS = 1500;

  private final Configuration conf = new Configuration();
  @TempDir Path folder;

  private static List<@Nullable Object> row(Random random) {
    int day = random.nextInt(800_000) - 710_000;
    List<@Nullable Object> row =
        Arrays.asList(
            TEXTS.get(random.nextInt(TEXTS.size())),
            random.nextBoolean(),
            (byte) random.nextInt(),
            random.nextInt() >> random.nextInt(32),
            random.nextInt(50) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64),
            Float.intBitsToFloat(random.nextInt()),
            random.nextInt(50) == 0
                ? Double.NEGATIVE_INFINITY
                : Double.longBitsToDouble(random.nextLong()),
            HiveDecimal.create(BigDecimal.valueOf(random.nextInt(19_999) - 9_999, 4)),
            HiveDecimal.create(
                BigDecimal.valueOf(random.nextLong() >> (4 + random.nextInt(60)), 2)),
            HiveDecimal.create(
                new BigDecimal(
                    new BigInteger(random.nextInt(126), random)
                        .multiply(BigInteger.valueOf(random.nextInt(3) - 1L)),
                    10)),
            Date.ofEpochDay(random.nextInt(50) == 0 ? day * 50 : day),
            Timestamp.ofEpochSecond(
                day * 86_400L + random.nextInt(86_400),
                random.nextInt(1_000_000) / (int) Math.pow(10, random.nextInt(8)) * 1000));
    row.set(random.nextInt(row.size()), null);
    return row;
  }

  private static TypedRows.Part objects(int seed) {
    return action -> {
      Random random = new Random(seed);
      for (int row = 0; row < ROWS; row++) {
        action.accept(row(random));
      }
    };
  }

  private static TypedRows objects() {
    return new TypedRows(
        NAMES, TYPES, IntStream.range(0, PARTS).mapToObj(PartsTest::objects).toList());
  }

  private TypedRows written() throws IOException {
    List<TypedRows.Part> parts = new ArrayList<>();
    for (TypedRows.Part part : objects().parts()) {
      Path file = Files.createTempFile(folder, "rows", "");
      try (OutputStream out = Files.newOutputStream(file)) {
        part.writeText(TYPES, out);
      }
      parts.addAll(
          WrittenPart.allOf(
              RowChunk.allOf(SourceFile.list(pathOf(file), "", conf).get(0), conf), TYPES));
    }
    return new TypedRows(NAMES, TYPES, parts);
  }

  private static org.apache.hadoop.fs.Path pathOf(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  private static List<String> linesOf(TypedRows rows) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (TypedRows.Part part : rows.parts()) {
      part.writeText(rows.types(), text);
    }
    return text.toString(UTF_8).lines().toList();
  }

  private static void assertSameLines(TypedRows rows) throws IOException {
    assertThat(linesOf(rows))
        .zipSatisfy(linesOf(objects()), (line, wanted) -> assertThat(line).isEqualTo(wanted));
  }

  private static TypedRows asObjects(TypedRows rows) {
    return new TypedRows(rows.names(), rows.types(), rows::forEach);
  }

  @Test
  void writtenRowsComeBackAsObjects() throws IOException {
    assertSameLines(asObjects(written()));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC"})
  void eachWayThereAndBackKeepsTheValues(TableFormat format) throws IOException {

    for (TypedRows rows : List.of(objects(), written())) {
      Path file = Files.createTempDirectory(folder, "out").resolve("table");
      format.write(rows, file, conf);
      TypedRows read =
          format == TableFormat.ORC
              ? OrcFiles.read(pathOf(file), conf)
              : ParquetFiles.read(pathOf(file), conf);
      assertThat(read.types()).isEqualTo(TYPES);
      assertThat(read.parts()).hasSize(PARTS);
      assertSameLines(read);
      assertSameLines(asObjects(read));
    }
  }

  @Test
  void duckDbFindsTheSameRowsInBothParquetFiles() throws IOException, SQLException {
    TableFormat.PARQUET.write(objects(), folder.resolve("a.parquet"), conf);
    TableFormat.PARQUET.write(written(), folder.resolve("b.parquet"), conf);
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet count =
            statement.executeQuery(
                "SELECT COUNT(*) FROM (FROM '@/a.parquet' INTERSECT ALL FROM '@/b.parquet')"
                    .replace("@", folder.toString()))) {
      assertThat(count.next()).isTrue();
      assertThat(count.getLong(1)).isEqualTo(PARTS * ROWS);
    }
  }
}
