package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.lz4.Lz4Codec;
import io.airlift.compress.snappy.SnappyCodec;
import io.hivejoin.error.BadInputException;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.ColumnNames;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.snappy.FramedSnappyCompressorOutputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What other programs write around their records, and the data that only looks like it. */
class LookalikesTest extends FilesTest {
  private String read(String key, String text) {
    return rows(file(text), new OpenLayoutFinder(List.of(key), ReadOptions.NONE));
  }

  private void assertRead(String key, String... textsAndRows) {
    for (int at = 0; at < textsAndRows.length; at += 2) {
      assertThat(read(key, textsAndRows[at])).as(textsAndRows[at]).isEqualTo(textsAndRows[at + 1]);
    }
  }

  @Test
  void commentsAreSkippedAndHashesInDataStay() {
    assertRead(
        "1",
        "#1001,Ann\n#1002,Bob\n",
        "#1001|Ann; #1002|Bob",
        "# colours\n#fff,1\nred,2\n",
        "#fff|1; red|2",
        "#made today\n1,Ann\n# 2,Bob\n",
        "1|Ann; # 2|Bob",
        "#java\n#hive\n",
        "#java; #hive",
        "#note\n".repeat(9000) + "1,Ann\n",
        "1|Ann");
    assertRead(
        "id",
        "##format=1\n#id\tname\n1\tAnn\n",
        "1|Ann",
        "# made today\n# id,name\n1,Ann\n",
        "1|Ann",
        "# id name\n1 Ann\n",
        "1|Ann",
        "# id, then the name\nid,name\n1,Ann\n",
        "1|Ann",
        "\uFEFF\"sep=;\"\r\nid;a,b\r\n1;2,3\r\n",
        "1|2,3");
  }

  @Test
  void drawnTablesGiveTheirCellsAndDashesInDataStay() {
    assertRead(
        "id",
        "mysql> SELECT * FROM t;\n+----+------+\n| id | name |\n+----+------+\n|  1 | \"A   |\n|  - | ---- |\n|  3 | NULL |\n+----+------+\n3 rows in set (0.00 sec)\n",
        "1|\"A; -|----; 3|",
        "+----+\n| id |\n+----+\n| a b|\n+----+\n| id |\n+----+\n| c  |\n+----+\n2 rows selected (0.1 seconds)\n",
        "a b; c",
        "+----+---+\n| id | n |\n+----+---+\n+----+---+\nNo rows selected (0.1 seconds)\n",
        "",
        " id \n----\n ----\n x\n(2 rows)\n",
        "----; x",
        " id | n \n----+---\n    | 1\n  2 | \n(2 rows)\n",
        "|1; 2|",
        "id | n\n---+--\n1  | 2\n",
        "1|2",
        "Connected to: Apache Hive\n> SELECT 1;\n+----+---+--+\n| id | n |\n+----+---+--+\n| 1  | 2 |\n+----+---+--+\n",
        "1|2",
        "id,n\n1,\"\n+--+\n|a |\n+--+\n\"\n",
        "1|\n+--+\n|a |\n+--+\n",
        "id|n\n1|2\n(1 row)\n",
        "1|2",
        "id|n\n1|2\n---|---\n",
        "1|2; ---|---",
        "id\n----\n(1 row)\n",
        "----; (1 row)");
    assertThatThrownBy(() -> read("id", " id | n \n----+---\n  1 | a+\n    | b\n(1 row)\n"))
        .hasMessageContaining("psql --csv");
    assertThatThrownBy(() -> read("id", "+----+----+\n| id | n  |\n+----+----+\n| 1  | 2"))
        .hasMessageContaining("found 1");
  }

  @Test
  void headerIsSkippedAgainUnlessItMayBeAValue() {
    assertRead(
        "id",
        "\uFEFFid,n\n1,2\n\uFEFF\"id\",\"n\"\r\nid,3\n",
        "1|2; id|3",
        "\uFEFFsep=;\n# a; b\nReport\nid;n\n1;2\n".repeat(2),
        "1|2; 1|2",
        "id\n1\nid\n2\n",
        "1; 2",
        "id\nego\nid\n",
        "ego; id",
        "id,n\n1,2\nID,N,\nid,id\n",
        "1|2; id|id");
    assertThatThrownBy(() -> read("id", "id,n\n1,2\nn,id\n3,4\n"))
        .hasMessageContaining("f.csv:3: the header comes again");
  }

  @Test
  void lineOfUnitsNeedsAWord() {
    String text = "id,name,weight,price\n,,kg,$\n1,Ann,60,5\n";
    assertThatThrownBy(() -> read("id", text)).hasMessageContainingAll("f.csv:2", "--header");
    assertThat(rows(file(text), new OpenLayoutFinder(List.of("id"), ReadOptions.NONE.header(true))))
        .isEqualTo("||kg|$; 1|Ann|60|5");
    assertRead("id", "id,n\nAnn,ten\nBob,5\n", "Ann|ten; Bob|5", "id,n\nNA,NA\n1,5\n", "|NA; 1|5");
  }

  @Test
  void rowNamesAreNoPartOfAValue() {
    assertRead(
        "id",
        "id,name\nr1,7,Ann\nr2,8,Bob\n",
        "r1|7|Ann; r2|8|Bob",
        "id name\n1 7 Ann\n2 8 Bob\n",
        "1|7|Ann; 2|8|Bob",
        "id name\n1 Ann Li\n2 Bob Wu\n",
        "1|Ann Li; 2|Bob Wu",
        "id,name\n1,Ann,\n2,Bob,\n",
        "1|Ann; 2|Bob");
    assertThatThrownBy(() -> read("id", "id,name\n1,Li, Ann\n2,Wu, Bob\n"))
        .hasMessageContaining("found 3");
  }

  @Test
  void shortLineAmongRecordsMakesNoList() {
    assertRead("1", "New York\nOslo\nSan Luis Obispo\n", "New York; Oslo; San Luis Obispo");
    for (String text : List.of("1 Ann\n2\n", "a b\nc d\ne f\ng h\ni\n")) {
      assertThatThrownBy(() -> read("1", text)).hasMessageContainingAll("found 1", "--pad", "none");
    }
  }

  @Test
  void usualQuotedValuesNeedNoOption() {
    assertRead(
        "id",
        "id,note\n1,\"1 Main St\nOslo,Norway\"\n",
        "1|1 Main St\nOslo,Norway",
        "id,note\nAnn,\"1 Main St\nOslo, Norway\"\n",
        "Ann|1 Main St\nOslo, Norway",
        "id,note\n1,\"C:\\dir\\\"\n2,a\\\"b\n",
        "1|C:\\dir\\; 2|a\\\"b");
    for (String value : List.of("\"12\\\"\"\n2,\"x\"", "\"a\\\",b\"", "\"a \\\"b\\\" c\"")) {
      assertThatThrownBy(() -> read("id", "id,note\n1," + value + "\n"))
          .hasMessageContaining("--quotes backslash");
    }
  }

  @Test
  void wordForNullIsAWordAmongWordsAndOutsideKeys() {
    assertRead("id", "id,n\nNA,1\nDE,NA\n", "NA|1; DE|NA", "id,n\nNA,1\n7,NA\n", "|1; 7|NA");
    String numbers = "7,1\n".repeat(3000);
    assertThat(read("id", "id,n\n" + numbers + "null,2\n" + numbers)).contains("7|1; |2; 7|1");
  }

  @Test
  void adviceSettlesAPositionThatIsAName() {
    List<String> names = List.of("id", "1", "2");
    assertThatThrownBy(() -> ColumnNames.placeOf("1", names, "f"))
        .hasMessageContaining("'id' for the one, or c2");
    assertThat(ColumnNames.placeOf("c2", names, "f")).isEqualTo(1);
    assertThat(ColumnNames.placeOf("2", List.of("1", "2"), "f")).isEqualTo(1);
  }

  @Test
  void binaryFormatsAreNamedAndTheirWordsAreText() {
    Map.of(
            "PAR1\u0015\u0004",
            "Parquet",
            "%PDF-1.7",
            "PDF",
            "SQLite format 3\0",
            "SQLite",
            "\u001f\u008b\b",
            ".gz")
        .forEach(
            (start, name) ->
                assertThatThrownBy(
                        () ->
                            rows(
                                file("f.csv", start.getBytes(ISO_8859_1)),
                                new OpenLayoutFinder(List.of("1"), ReadOptions.NONE)))
                    .hasMessageContaining(name));
    assertRead("1", "ORC,1\n", "ORC|1", "PAR1\u00012\n", "PAR1|2", "PK,1\n", "PK|1");
  }

  static Stream<Arguments> compressors() {
    return Stream.of(
        compressor("zst", ZstdCompressorOutputStream::new),
        compressor("lz4", FramedLZ4CompressorOutputStream::new),
        compressor("lz4", new Lz4Codec()::createOutputStream),
        compressor("snappy", FramedSnappyCompressorOutputStream::new),
        compressor("snappy", new SnappyCodec()::createOutputStream),
        compressor(
            "snappy",
            ReflectionUtils.newInstance(org.apache.hadoop.io.compress.SnappyCodec.class, CONF)
                ::createOutputStream),
        compressor("deflate", DeflaterOutputStream::new));
  }

  private static Arguments compressor(String ending, IOFunction<OutputStream, OutputStream> open) {
    return Arguments.of(ending, open);
  }

  @ParameterizedTest
  @MethodSource("compressors")
  void compressedFileIsReadWholeOrNotAtAll(
      String ending, IOFunction<OutputStream, OutputStream> open) throws IOException {
    List<String> rows =
        new Random(1).longs(ending.equals("lz4") ? 300 : 30_000).mapToObj(n -> "a|" + n).toList();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = open.apply(bytes)) {
      out.write(String.join("\n", rows).getBytes(UTF_8));
    }
    LayoutFinder finder = new OpenLayoutFinder(List.of("1"), ReadOptions.NONE);

    assertThat(rows(file("f." + ending, bytes.toByteArray()), finder))
        .isEqualTo(String.join("; ", rows));
    assertThatThrownBy(
            () ->
                rows(
                    file("f." + ending, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 50)),
                    finder))
        .isInstanceOf(BadInputException.class);
    byte[] damaged = bytes.toByteArray();
    Arrays.fill(damaged, 8, 40, (byte) 0xF7);
    assertThatThrownBy(() -> rows(file("f." + ending, damaged), finder))
        .isInstanceOf(BadInputException.class);
  }
}
