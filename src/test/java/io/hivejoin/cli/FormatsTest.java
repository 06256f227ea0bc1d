package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.engine.HiveSession;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest extends CommandLineTest {
  private static final String TYPED =
      "SELECT 7L AS n, CAST(9.5 AS DECIMAL(3,2)) AS `unit price`, DATE '1500-03-01' AS day, TIMESTAMP '2024-03-31 02:30:00.5' AS moment, '' AS blank, TRUE AS yes, CAST(0.1 AS DOUBLE) AS part";
  private static final String NESTED =
      "SELECT n, ARRAY(n, NULL) AS list, MAP(n, 'a') AS pairs, NAMED_STRUCT('date', DATE '2024-03-01') AS inner_row, UNHEX('FF00') AS bytes FROM (SELECT EXPLODE(ARRAY(2, 1)) AS n) two";

  /** Returns the first row of a query. */
  private List<@Nullable String> duckDb(String sql) throws SQLException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement()) {
      if (!statement.execute(sql.replace("@", folder + "/"))) {
        return List.of();
      }
      ResultSet rows = statement.getResultSet();
      assertThat(rows.next()).isTrue();
      return HiveSession.valuesOf(rows);
    }
  }

  @ParameterizedTest
  @CsvSource({"parquet, PAR1", "orc, ORC", "xlsx, PK"})
  void textStaysTextThereAndBack(String ending, String mark) {
    write("p.csv", "id,Post code,note\n1,007,=1+1\n2,9.50,\"two\nlines\"\n3,,é\u0002_x0041_\n");
    write("c.csv", "id\n1\n2\n3\n");
    run("join @p.csv @c.csv --on id -o @out." + ending).succeeds();
    assertThat(folder.resolve("out." + ending))
        .content(StandardCharsets.ISO_8859_1)
        .startsWith(mark);
    run("join @out." + ending + " @c.csv --on id --expect @p.csv")
        .hasHeader("id|Post code|note")
        .says("out." + ending + ": 3 records read");
  }

  @Test
  void noTextIsWrittenUnderAnotherFormatsName() {
    write("c.csv", "id\n1\n");
    for (String name : List.of("-o @out.json", "-o @out.parquet.gz", "--unmatched left=@out.xls")) {
      run("join @c.csv @c.csv --on id " + name).fails(2, "does not write this format");
    }
    run("join @c.csv @c.csv --on id --rejects @bad.orc").fails(2, "written as text");
  }

  @Test
  void duckDbReadsOurParquet() throws SQLException {
    run("sql -o @flat.parquet -e", TYPED).succeeds();
    assertThat(duckDb("SELECT TYPEOF(COLUMNS(*)), COLUMNS(*)::VARCHAR FROM '@flat.parquet'"))
        .containsExactly(
            "BIGINT",
            "DECIMAL(3,2)",
            "DATE",
            "TIMESTAMP",
            "VARCHAR",
            "BOOLEAN",
            "DOUBLE",
            "7",
            "9.50",
            "1500-03-01",
            "2024-03-31 02:30:00.5",
            "",
            "true",
            "0.1");
    run("sql -o @nested.parquet --sort -e", NESTED).succeeds();
    assertThat(duckDb("SELECT COLUMNS(*)::VARCHAR FROM '@nested.parquet'"))
        .containsExactly("1", "[1, NULL]", "{1=a}", "{'date': 2024-03-01}", "\\xFF\\x00");
  }

  @Test
  void duckDbsParquetKeepsItsTypes() throws SQLException {
    duckDb(
        """
        COPY (SELECT '007' AS "Post code", '12' AS digits, '' AS blank, NULL::INT AS nothing, 9.50 AS price,
          18446744073709551615::UBIGINT AS huge, DATE '1500-03-01' AS day,
          TIMESTAMP '1969-12-31 23:59:59.5' AS moment) TO '@flat.parquet' (COMPRESSION zstd);
        COPY (SELECT [1, NULL] AS list, MAP {'a': 1.5} AS pairs, {'date': ['x']} AS "Inner row") TO '@nested.parquet'
        """);
    run(
            "sql --table @flat.parquet -e",
            "SELECT *, TYPEOF(digits), TYPEOF(nothing) FROM flat WHERE post_code = '007'")
        .hasRows(
            "007|12|\"\"||9.50|18446744073709551615|1500-03-01|1969-12-31 23:59:59.5|string|int")
        .says("flat.parquet: 1 record read");
    run(
            "sql --table @nested.parquet -e",
            "SELECT list[0], SIZE(list), pairs['a'], inner_row.`date`[0] FROM nested")
        .hasRows("1|2|1.5|x")
        .says("nested.parquet: 1 record read");
  }

  @Test
  void typedNumberIsReadPlainlyAndMayBeComparedWithText() throws SQLException {
    duckDb("COPY (SELECT 1.234 AS weight, 7 AS id, DATE '2024-03-01' AS day) TO '@t.parquet'");
    write("codes.csv", "id\n7\nx\n");
    run(
            "sql --table @t.parquet --table @codes.csv -e",
            "SELECT weight * 2, day FROM t JOIN codes USING (id)")
        .hasRows("2.468|2024-03-01");
  }

  @Test
  void orcShiftsNoDayAndNoTime() {
    run("sql -o @flat.orc -e", TYPED).succeeds();
    run("sql --table @flat.orc -e", "SELECT n + 1, unit_price, day, moment, blank, yes FROM flat")
        .hasRows("8|9.50|1500-03-01|2024-03-31 02:30:00.5|\"\"|true");
  }

  @Test
  void orcKeepsNestedTypes() {
    run("sql -o @nested.orc -e", NESTED).succeeds();
    run(
            "sql --table @nested.orc -e",
            "SELECT list[0], pairs[n], YEAR(inner_row.`date`), HEX(bytes) FROM nested")
        .hasRows("1|a|2024|FF00; 2|a|2024|FF00");
  }

  @Test
  void parquetAgreesWithItsExportAsText() throws SQLException {
    duckDb(
        "CREATE TABLE t AS FROM (VALUES (1, '', 1e10::DOUBLE), (2, NULL, 0.5)) t(id, note, x);"
            + " COPY t TO '@t.parquet'; COPY t TO '@t.csv'");
    run("diff @t.parquet @t.csv --on id --strict").hasRows("").says("2 equal");
  }

  @Test
  void rowGroupsOfSeveralFilesKeepTheirOrder() throws SQLException {
    write("t/_SUCCESS", "");
    for (int file = 0; file < 2; file++) {
      duckDb(
          "COPY (FROM range(%d, %d) t(id)) TO '@t/%d.parquet' (ROW_GROUP_SIZE 2048)"
              .formatted(file * 9000, file * 9000 + 9000, file));
    }
    run("sql --table @t -e", "SELECT COUNT(DISTINCT id), SUM(id) FROM t")
        .hasRows("18000|161991000");
    run("sql --table @t --type t.id=DECIMAL(4,0) -e", "SELECT MAX(id) FROM t")
        .fails(3, "1.parquet:1002");
  }

  @Test
  void damagedFileIsBadInput() throws IOException, SQLException {
    duckDb("COPY (FROM range(1000) t(id)) TO '@t.parquet'");
    byte[] bytes = Files.readAllBytes(folder.resolve("t.parquet"));
    Arrays.fill(bytes, 4, 60, (byte) 0);
    write("t.parquet", bytes);
    run("join @t.parquet @t.parquet --on id").fails(3, "t.parquet: cannot be read");
  }

  private void workbook(Consumer<Workbook> sheets) throws IOException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("book.xlsx"))) {
      Workbook book = new Workbook(out, "test", null);
      sheets.accept(book);
      book.finish();
    }
  }

  @Test
  void filledSheetIsReadAsShown() throws IOException {
    workbook(
        book -> {
          book.newWorksheet("empty");
          Worksheet sheet = book.newWorksheet("people");
          sheet.value(0, 1, "Staff of 2024");
          List<String> names = List.of("#", "Zip", "Born", "Note");
          names.forEach(name -> sheet.value(2, 1 + names.indexOf(name), name));
          sheet.value(3, 1, 1);
          sheet.value(3, 2, 501);
          sheet.style(3, 2).format("00000").set();
          sheet.value(3, 3, LocalDate.of(2001, 4, 3));
          sheet.style(3, 3).format("dd/mm/yyyy").set();
        });
    run("sql --table @book.xlsx -e", "SELECT c1 + 1, zip, born, TYPEOF(born), note FROM book")
        .hasRows("2|00501|2001-04-03|date|")
        .says("sheet 'people'");
  }

  @Test
  void severalFilledSheetsAreNamed() throws IOException {
    workbook(
        book -> List.of("May", "June").forEach(name -> book.newWorksheet(name).value(0, 0, "id")));
    run("join @book.xlsx @book.xlsx --on id").fails(3, "May, June");
  }
}
