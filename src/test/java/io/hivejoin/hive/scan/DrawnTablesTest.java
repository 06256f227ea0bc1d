package io.hivejoin.hive.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.report.TerminalTable;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the tables of cases, {@code ~} ends a line. */
class DrawnTablesTest extends FilesTest {
  private String read(String lines, ReadOptions options) {
    return rows(file(lines.replace('~', '\n') + "\n"), OpenLayoutFinder.assumingHeader(options));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      | id | n |~|---|:--:|~| 1 | "a |~| - | - |~| 2 | NULL | @ 1|"a; -|-; 2|NULL
      Sales~Of March~|id|n|~|-|-|~|1||~|id|n|~|-|-|~|2|b|   @ 1|; 2|b
      id | n~--- | ---~1 | a b                                @ 1|a b
      id|n~--:|:--~1|a                                        @ 1|a
      | id |~| -- |~| a b |                                   @ a b
      ┌────┬───┐~│ id │ n │~├────┼───┤~│ 1  │a|b│~│ 2  │   │~└────┴───┘ @ 1|a|b; 2|
      +--+--+~|id|n |~+--+--+~|1 |a |~+--+--+~|2 |b |~+--+--+ @ 1|a; 2|b
      D from t;~┌──┬──┐~│ id │ n │~│ int32 │ varchar │~├──┼──┤~│ 1 │ NULL │~├──┴──┤~│ 1 row   2 columns │~└────┘ @ 1|
      ┌──┐~│ n │~│ varchar │~├──┤~│ 2 rows │~├──┤~│ 1 row │~└──┘ @ 2 rows
      ┌──┬──┐~│ id │ n │~│ int32 │ int32 │~├──┴──┤~│ 0 rows │~└────┘ @ ''
      id  name    v  ~--  ------  ---~1   Ann Li  2.5~2           3  ~    Zoë @ 1|Ann Li|2.5; 2||3; |Zoë|
      id  姓名  v~--  ----  -~1   张三  5                       @ 1|张三|5
      id,n~-,-~1,2                                            @ -|-; 1|2
      id  name~-   -~1   Ann                                  @ -|-; 1|Ann
      id~--~12345                                             @ --; 12345
      """)
  void cellsAreRead(String lines, String rows) {
    assertThat(read(lines, ReadOptions.NONE.header(true))).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      | id | n |~|---|---|~| a\\|b | |                         @ 3 @ where the cells
      +--+--+~|id|n |~+--+--+~|1 |a |~+--+--+~|2 |b |~|  |c |~+--+--+ @ 7 @ several lines
      ┌──┬──┐~│id│n │~├──┼──┤~│1 │a │~│  │c │~├──┼──┤~│2 │b │~└──┴──┘ @ 5 @ several lines
      ┌──┐~│ n │~│ int32 │~├──┤~│ 1 │~│ · │~│ 9 │~└──┘         @ 6 @ leave out
      ┌──┐~│ n │~│ varchar │~├──┤~│ Lorem… │~└──┘              @ 5 @ leave out
      ┌──┬──┐~│ a ┆ b │~│ --- ┆ --- │~│ i64 ┆ i64 │~╞══╪══╡    @ 1 @ cannot be read
      id │ n~───┼──~1  │ 2                                    @ 2 @ cannot be read
      id | n~---+---~ a|b |                                   @ 3 @ where the cells
      id  n~--  -~1   a~~2   b~    c                          @ 4 @ blank line
      id  name~--  ----~1   a  b                              @ 3 @ where the cells
      name    a  b~------  -  -~张三丰     5                    @ 3 @ where the cells
      id  n~--  -~1   a~that is all                           @ 4 @ where the cells
      """)
  void doubtfulCellsStopTheRun(String lines, int line, String cause) {
    assertThatThrownBy(() -> read(lines, ReadOptions.NONE.pad(true)))
        .hasMessageContainingAll("f.csv:" + line + ": ", cause, "as CSV");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      id|n~---|---~1|2       @ |      @ ---|---; 1|2
      id,name~--,----~1,Ann  @ comma  @ --|----; 1|Ann
      id name~-- ----~1 Ann  @ blanks @ --|----; 1|Ann
      name~------~Ann Li     @ none   @ ------; Ann Li
      """)
  void dashesThatMayBeARecordNeedAWord(String lines, String separator, String rows) {
    assertThatThrownBy(() -> read(lines, ReadOptions.NONE))
        .hasMessageContainingAll("f.csv:2: ", "--separator");
    assertThat(read(lines, ReadOptions.NONE.separator(separator))).isEqualTo(rows);
  }

  @Test
  void terminalsTableIsReadBack() throws IOException {
    List<String> values = List.of("", "7", "-", "Ann Li", "Zoë", "a,b", "\"x", "1200.50");
    Random random = new Random(1);
    for (int size : new int[] {1, 2, 5, 20, 5000}) {
      List<List<String>> rows =
          Stream.generate(() -> random.ints(3, 0, values.size()).mapToObj(values::get).toList())
              .filter(row -> !String.join("", row).isEmpty() && !row.equals(List.of("-", "-", "-")))
              .limit(size)
              .toList();
      StringWriter drawn = new StringWriter();
      TerminalTable.write(List.of("a", "full name", "c"), rows::stream, drawn);

      assertThat(read(drawn.toString(), ReadOptions.NONE))
          .isEqualTo(String.join("; ", rows.stream().map(row -> String.join("|", row)).toList()));
    }
  }
}
