package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.LayoutFinder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclaredColumnsTest extends FilesTest {
  private static LayoutFinder table(Map<String, String> properties, String... columns) {
    Map<String, String> types = new LinkedHashMap<>();
    Stream.of(columns)
        .map(column -> column.split(" ", 2))
        .forEach(words -> types.put(words[0], words[1]));
    return new TableDeclaration(properties, types).finder("t", ReadOptions.NONE);
  }

  private String read(String text, String... columns) {
    return rows(file(text), table(Map.of(), columns));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      INT           # 007                       # 7
      INT           # +5                        # 5
      INT           # 1.0                       # 1
      INT           # 1e3                       # 1000
      INT           # NaN                       # ''
      BIGINT        # -9223372036854775808      # -9223372036854775808
      DECIMAL(4,2)  # 9.500                     # 9.50
      DECIMAL(2,2)  # 0.25                      # 0.25
      DECIMAL(6,2)  # 1,234.50                  # 1234.50
      DOUBLE        # -inf                      # -Infinity
      BOOLEAN       # Yes                       # 1
      DATE          # 0001-01-01                # 0001-01-01
      DATE          # 2024-03-01T00:00:00Z      # 2024-03-01
      TIMESTAMP     # 2024-03-01                # 2024-03-01T00:00
      TIMESTAMP     # 1 Mar 2024 12:05 AM       # 2024-03-01T00:05
      TIMESTAMP     # 2024年3月1日 下午3:04:05    # 2024-03-01T15:04:05
      TIMESTAMP     # 2024-03-01T09:30:00.25Z   # 2024-03-01T09:30:00.250
      VARCHAR(2)    # 名字                       # 名字
      STRING        # NA                        # NA
      """)
  void valueThatFitsIsReadExactly(String type, String value, String read) {
    assertThat(read("k\tv\nx\t" + value + "\n", "k STRING", "v " + type)).isEqualTo("x|" + read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      TINYINT       # 128                              # all digits
      INT           # 1.5                              # all digits
      INT           # 1,234                            # --decimal
      INT           # 0x1F                             # --null
      BIGINT        # 9223372036854775808              # all digits
      DECIMAL(4,2)  # 1.005                            # all digits
      DECIMAL(4,2)  # 100                              # all digits
      DECIMAL(6,2)  # $9.50                            # correct the value
      FLOAT         # 16777217                         # all digits
      DOUBLE        # 1e999                            # all digits
      DOUBLE        # 1.5f                             # correct the value
      BOOLEAN       # 2                                # correct the value
      DATE          # 2023-02-29                       # correct the value
      DATE          # 03/04/2024                       # --date-format
      DATE          # 2024-03-01 09:30                 # TIMESTAMP
      TIMESTAMP     # 2024-03-01 24:00:00              # correct the value
      TIMESTAMP     # 2024-03-01 09:30:00.1234567891   # correct the value
      TIMESTAMP     # 2024-03-01T09:30:00+02:00        # LOCAL TIME ZONE
      VARCHAR(2)    # abc                              # longer type
      CHAR(2)       # 名字们                            # longer type
      """)
  void valueThatDoesNotFitIsABadRecord(String type, String value, String remedy) {
    assertThatThrownBy(() -> read("k\tv\nx\t" + value + "\n", "k STRING", "v " + type))
        .hasMessageContainingAll("f.csv:2: '" + value + "' does not fit v " + type, remedy);
  }

  @Test
  void eachColumnHasItsOwnDecimalMark() {
    assertThat(
            read(
                "a;b;c\n9,50;59.913;7\n1.000;0.5;8\n", "a DECIMAL(6,2)", "b DECIMAL(5,3)", "c INT"))
        .isEqualTo("9.50|59.913|7; 1000.00|0.500|8");
    assertThatThrownBy(() -> read("a;b\n1.234;x\n", "a DOUBLE", "b STRING"))
        .hasMessageContaining("--decimal");
  }

  @Test
  void headerWithSomeNamesIsNeitherDataNorMappedWrongly() {
    String[] columns = {"id STRING", "name STRING"};
    assertThat(read("Name?,(ID)\nAnn,a\n", columns)).isEqualTo("a|Ann");
    assertThat(read("id,person\na,Ann\n", columns)).isEqualTo("a|Ann");
    assertThat(
            rows(
                file("person,id\nAnn,a\n"),
                table(Map.of("hivejoin.columns", "name|person"), columns)))
        .isEqualTo("a|Ann");
    for (String text :
        List.of("person,id\nAnn,a\n", "id,age,person\na,5,Ann\n", "# name,key\nAnn,a\n")) {
      assertThatThrownBy(() -> read(text, columns)).hasMessageContaining("--columns");
    }
    assertThatThrownBy(() -> read("id,person\na,id\n", columns))
        .hasMessageContaining("--header or --no-header");
  }

  @Test
  void oneColumnIsFoundAloneOrAmongOthers() {
    Map.of(
            "name\nLi, Ann\nBob Wu\n", "Li, Ann; Bob Wu",
            "Ann Li\nBob Wu\n", "Ann Li; Bob Wu",
            "id name\n1 Ann\n", "Ann",
            "id,name\n1,Ann\n", "Ann",
            "Name\nid;name\n1;Ann\n2;Bob\n", "Ann; Bob")
        .forEach((text, rows) -> assertThat(read(text, "name STRING")).as(text).isEqualTo(rows));
  }

  @Test
  void folderGivesAColumnThatTheFilesLack() {
    file("city=S%2FN/a.csv", "name,id\nAnn,1\n".getBytes(UTF_8));
    file("city=Oslo/b.csv", "2,Bob\n".getBytes(UTF_8));
    List<SourceFile> files =
        file("city=__HIVE_DEFAULT_PARTITION__/c.csv", "3,Cy\n".getBytes(UTF_8));
    assertThat(rows(files, table(Map.of(), "id INT", "city STRING", "name STRING")))
        .isEqualTo("2|Oslo|Bob; 1|S/N|Ann; 3||Cy");
  }

  @Test
  void eachOptionIsAProperty() {
    ReadOptions options =
        ReadOptions.NONE
            .separator("space")
            .encoding("latin1")
            .header(false)
            .columns("3,1,2")
            .dateFormat("dd/MM/yyyy")
            .decimal("comma")
            .quotes("backslash")
            .pad(true)
            .totals("skip")
            .nullWord("-")
            .nullWord("?");
    assertThat(options.asProperties()).containsOnlyKeys(ReadOptions.propertyNames());
    assertThat(
            rows(
                file("f", "03/04/2024 1.234,5 \"é \\\"x\\\"\"\n- ?\n".getBytes(ISO_8859_1)),
                table(options.asProperties(), "note STRING", "day DATE", "n DECIMAL(5,1)")))
        .isEqualTo("é \"x\"|2024-04-03|1234.5; ||");
  }
}
