package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SheetsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.30000000000000004 | General                | 0.3
          1.5E+20             | General                | 150000000000000000000
          1234567890123456789 | General                | 1234567890123456789
          7                   | 000                    | 007
          5010001             | 00000\\-0000           | 00501-0001
          7                   | "ID-"0000              | ID-0007
          1234.5              | [Red]#,##0.00 "days"   | 1234.50
          9.456               | 0.00                   | 9.456
          0.125               | 0.0%                   | 0.125
          45352               | [$-409]d\\-mmm\\-yy;@  | 2024-03-01
          59                  | yyyy-mm-dd             | 1900-02-28
          45352.39583333333   | m/d/yy h:mm            | 2024-03-01 09:30:00
          0.75                | h:mm AM/PM             | 18:00:00
          1.5                 | [h]:mm                 | 36:00:00
          """)
  void numberIsSpelledByItsFormat(BigDecimal number, String format, String shown) {
    assertThat(new SheetCells(false).of(number, format)).isEqualTo(shown);
  }

  @Test
  void daysMayCountFrom1904() {
    assertThat(new SheetCells(true).of(BigDecimal.ONE, SheetCells.builtInFormat(31)))
        .isEqualTo("1904-01-02");
  }

  private static TypedRows rows(String types, int count, List<@Nullable Object> row) {
    return new TypedRows(
        List.of("a", "b", "c", "d", "e").subList(0, row.size()),
        TypeInfoUtils.getTypeInfosFromTypeString(types),
        action -> {
          for (int written = 0; written < count; written++) {
            action.accept(row);
          }
        });
  }

  @Test
  void whatExcelCannotHoldComesBackWhole() throws IOException {
    TypedRows rows =
        rows(
            "bigint,decimal(5,2),date,timestamp,timestamp",
            1,
            Arrays.asList(
                Long.MAX_VALUE,
                HiveDecimal.create("9.5"),
                Date.valueOf("1850-01-01"),
                Timestamp.valueOf("2024-03-31 02:30:01"),
                Timestamp.valueOf("2024-03-31 02:30:00.000001")));
    SheetWriter.write(rows, folder.resolve("book"));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    SheetReader.copy(folder.resolve("book"), text);
    assertThat(text.toString(UTF_8))
        .endsWith(
            "\n9223372036854775807\t9.50\t1850-01-01\t2024-03-31 02:30:01\t2024-03-31 02:30:00.000001\n");
  }

  @Test
  void resultTooLongForASheetIsRefused() {
    TypedRows rows = rows("int", 1 << 20, Arrays.asList(new Object[] {null}));
    assertThatThrownBy(() -> SheetWriter.write(rows, folder.resolve("book")))
        .hasMessageContaining("1,048,575 rows");
  }
}
