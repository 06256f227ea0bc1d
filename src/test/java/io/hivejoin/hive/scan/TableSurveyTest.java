package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableSurveyTest extends FilesTest {
  private static TableSurvey survey(List<SourceFile> files, ReadOptions options) {
    return TableSurvey.of(files, options, Map.of(), CONF);
  }

  /** Returns a file whose column v has some values, given with {@code ~} between them. */
  private List<SourceFile> column(String separator, String values) {
    String between = Separator.parse(separator).text();
    return file(
        "v"
            + between
            + "k\n"
            + Stream.of(values.split("~", -1))
                .map(value -> '"' + value + '"' + between + "1\n")
                .collect(joining()));
  }

  private static String valuesOf(List<SourceFile> files, TableSurvey survey) {
    return rows(files, survey.findings()).replace("|1", "").replace("; ", "~");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      comma     # 1~-20~0                      # BIGINT        # 1~-20~0
      comma     # 1~NA~null~~5                 # BIGINT        # 1~~~~5
      comma     # 9.50~120~0.5                 # DECIMAL(12,2) # 9.50~120.00~0.50
      comma     # +5~-3                        # BIGINT        # 5~-3
      comma     # 1.5e3~2E-05                  # DECIMAL(15,5) # 1500.00000~0.00002
      comma     # 1,234~1,234.50               # DECIMAL(12,2) # 1234.00~1234.50
      comma     # 12,34,567.5~7                # DECIMAL(11,1) # 1234567.5~7.0
      tab       # 1.234~1.234,50               # DECIMAL(12,2) # 1234.00~1234.50
      tab       # 1.234~2.500                  # DECIMAL(13,3) # 1.234~2.500
      semicolon # 9,50~1,234                   # DECIMAL(13,3) # 9.500~1.234
      semicolon # 9,50~1.234                   # DECIMAL(12,2) # 9.50~1234.00
      semicolon # 1 234,5~7                    # DECIMAL(11,1) # 1234.5~7.0
      semicolon # 9.50~1.234                   # DECIMAL(13,3) # 9.500~1.234
      comma     # 9223372036854775807~1        # DECIMAL(19,0) # 9223372036854775807~1
      comma     # 20240301~20241301            # BIGINT        # 20240301~20241301
      comma     # 2024-03-01~1 March 2024~NA   # DATE          # 2024-03-01~2024-03-01~
      comma     # 20240301~2024/3/2            # DATE          # 2024-03-01~2024-03-02
      comma     # 2024-03-01 00:00:00          # DATE          # 2024-03-01
      comma     # 03/04/2024~13/04/2024        # DATE          # 2024-04-03~2024-04-13
      comma     # 3/4/2024~3/14/2024           # DATE          # 2024-03-04~2024-03-14
      comma     # 007~99~NA                    # STRING        # 007~99~
      comma     # NA~DE~FR                     # STRING        # NA~DE~FR
      comma     # 2024-03-01 09:30:00          # STRING        # 2024-03-01 09:30:00
      comma     # 1.2.3~10.0.0.1~a1            # STRING        # 1.2.3~10.0.0.1~a1
      comma     # ~                            # STRING        # ~
      """)
  void typeLosesNothing(String separator, String values, String type, String read) {
    List<SourceFile> files = column(separator, values);
    TableSurvey survey = survey(files, ReadOptions.NONE);

    assertThat(survey.columns().get(0).type()).isEqualTo(type);
    assertThat(survey.columns().get(0).doubt("t")).isNull();
    assertThat(valuesOf(files, survey)).isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      comma     # 7~1,234                   # 3 # --decimal point                # 7~1234
      comma     # 7~1,234                   # 3 # --decimal comma                # 7.000~1.234
      comma     # 9.5~1,234                 # 3 # --decimal point                # 9.5~1234.0
      tab       # 7~9,50                    # 3 # --decimal comma                # 7.00~9.50
      semicolon # 1.234~7                   # 2 # --decimal comma                # 1234~7
      semicolon # 1.234~7                   # 2 # --decimal point                # 1.234~7.000
      semicolon # 9.50~9,50                 # 3 # --type 't.v=STRING'            # 9.50~9,50
      comma     # 7~+5                      # 3 # --type 't.v=BIGINT'            # 7~5
      comma     # 7~1e3                     # 3 # --type 't.v=BIGINT'            # 7~1000
      comma     # 09.5~10.25                # 2 # --type 't.v=DECIMAL(12,2)'      # 9.50~10.25
      comma     # 1.5e30~1.5e-30            # 2 # --type 't.v=DOUBLE'            # 1.5E30~1.5E-30
      comma     # $9.50~$1,200.00           # 2 # --type 't.v=STRING'            # $9.50~$1,200.00
      semicolon # 9,50 €                    # 2 # --type 't.v=STRING'            # 9,50 €
      comma     # 5~12%                     # 3 # --type 't.v=STRING'            # 5~12%
      comma     # 5~(3.50)                  # 3 # --type 't.v=STRING'            # 5~(3.50)
      comma     # 9~WORD~3                  # 3 # --null WORD                    # 9~~3
      comma     # WORD~WORD~WORD~3          # 2 # --null WORD                    # ~~~3
          comma     # Mar-24~1. März 2024       # 2 # --type 't.v=STRING'            # Mar-24~1. März 2024
          comma     # 20240301~20240302         # 2 # --type 't.v=DATE'              # 2024-03-01~2024-03-02
      comma     # 20240301093000            # 2 # --type 't.v=TIMESTAMP'         # 2024-03-01T09:30
      comma     # 2024/3/1 9:30 PM          # 2 # --type 't.v=TIMESTAMP'         # 2024-03-01T21:30
      comma     # 13/3/2024 9:30            # 2 # --type 't.v=TIMESTAMP'         # 2024-03-13T09:30
      comma     # 03.04.2024                # 2 # --date-format dd.MM.yyyy       # 2024-04-03
      comma     # 03/04/2024                # 2 # --date-format MM/dd/yyyy       # 2024-03-04
      comma     # 13/04/2024~04/13/2024     # 3 # --type 't.v=STRING'            # 13/04/2024~04/13/2024
      comma     # 2024-02-28~2024-02-30     # 3 # --type 't.v=STRING'            # 2024-02-28~2024-02-30
      """)
  void doubtNamesALineAndAdviceThatWorks(
      String separator, String values, int line, String advice, String read) {
    List<SourceFile> files = column(separator, values);
    SurveyedColumn doubtful = survey(files, ReadOptions.NONE).columns().get(0);
    assertThat(doubtful.type()).isEqualTo("STRING");
    assertThat(doubtful.doubt("t"))
        .startsWith("in/f.csv:" + line + ": ")
        .contains("'" + doubtful.exampleWord() + "'", advice);

    String value = StringUtils.substringAfter(advice, " ");
    String option = advice.substring(2, advice.indexOf(' '));
    TableSurvey settled =
        option.equals("type")
            ? TableSurvey.of(
                files,
                ReadOptions.NONE,
                Map.of("v", StringUtils.substringBetween(value, "=", "'")),
                CONF)
            : survey(
                files,
                ReadOptions.ofProperties(Map.of("hivejoin." + option.replace('-', '.'), value)));
    assertThat(settled.columns().get(0).doubt("t")).isNull();
    assertThat(valuesOf(files, settled)).isEqualTo(read);
  }

  @Test
  void lastValueOfALargeFileCounts() {
    String filler = "x".repeat(200);
    List<SourceFile> files =
        file(
            "n,day,note\n"
                + ("1,03/04/2024," + filler + "\n").repeat(38_500)
                + "2,03/04/2024,\""
                + "w,x,y,z\n".repeat(20_000)
                + "\"\n0.125,04/13/2024,\n");
    TableSurvey survey = survey(files, ReadOptions.NONE);

    assertThat(survey.columns())
        .extracting(SurveyedColumn::type)
        .containsExactly("DECIMAL(13,3)", "DATE", "STRING");
    assertThat(survey.records()).isEqualTo(38_502);
    assertThat(survey.findings().get(0).layout().splittable()).isFalse();
  }

  @Test
  void filesAreAlignedByTheirHeadersAndFolders() {
    file("a.csv", "Order ID,Price ($),,Order-ID\n1,5,x,y\n".getBytes(UTF_8));
    List<SourceFile> files =
        file("day=2024-03-01/b.txt", "price\tORDER ID\n0.5\t2\n".getBytes(UTF_8));
    TableSurvey survey = survey(files, ReadOptions.NONE);

    assertThat(survey.columns().stream().map(column -> column.name() + " " + column.type()))
        .containsExactly(
            "order_id BIGINT", "price DECIMAL(11,1)", "c3 STRING", "order_id_2 STRING", "day DATE");
    assertThat(rows(files, survey.findings())).isEqualTo("1|5.0|x|y|; 2|0.5|||2024-03-01");
    assertThat(rows(files, survey.withText(Set.of("price")).findings()))
        .isEqualTo("1|5|x|y|; 2|0.5|||2024-03-01");
    assertThat(rows(files, survey(files, ReadOptions.NONE.columns("price,order_id")).findings()))
        .isEqualTo("5.0|1; 0.5|2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1,Ann\n2,Bob\n", "Ann,Oslo\nBob,Oslo\n", "Ann,2024-03-01\n", "Ann,NA\nBob,5\n"})
  void firstRecordThatLooksLikeDataNeedsAWord(String text) {
    assertThatThrownBy(() -> survey(file(text), ReadOptions.NONE))
        .hasMessageContaining("--header or --no-header");
    assertThat(survey(file(text), ReadOptions.NONE.header(false)).records())
        .isEqualTo(text.lines().count());
  }

  @Test
  void oneNameAboveValuesWithBlanksOrCommasIsOneColumn() {
    for (String values : List.of("Ann Li\nBob Wu", "Li, Ann\nWu, Bob")) {
      List<SourceFile> files = file("name\n" + values);
      assertThat(rows(files, survey(files, ReadOptions.NONE).findings()))
          .isEqualTo(values.replace("\n", "; "));
    }
  }

  @Test
  void fileWithoutTheOthersHeaderIsRefused() {
    file("a.csv", "name,city\nAnn,Oslo\n".getBytes(UTF_8));
    assertThatThrownBy(
            () -> survey(file("b.csv", "Bob,Rome\nCy,Bern\n".getBytes(UTF_8)), ReadOptions.NONE))
        .hasMessageContaining("in/b.csv: its header (bob, rome) has no name in common");
  }
}
