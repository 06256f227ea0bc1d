package io.hivejoin.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.verify.Changes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffAgainstDuckDbTest {
  private static final List<String> WORDS =
      List.of("", "a", "A", "\"a,b\"", "\"say \"\"hi\"\"\"", "\"t\tab\"", "\" a\"", "张三", "a\\b");
  private static final List<String> NUMBERS =
      List.of("", "1", "1.0", "1.25", "1.50", "1.5", "-1", "0", "-0.0", "2.01", "n/a");
  private static final String REFEREE =
      """
      WITH o AS (FROM read_csv('%s', all_varchar = true)), n AS (FROM read_csv('%s', all_varchar = true)),
      cells AS (
        SELECT o.id, o.part, UNNEST(['word', 'x', 'y']) AS name,
          UNNEST([o.word, o.x, o.y]) AS was, UNNEST([n.word, n.x, n.y]) AS now
        FROM o JOIN n ON o.id = n.id AND o.part IS NOT DISTINCT FROM n.part)
      SELECT 'changed', * FROM cells
      WHERE COALESCE(ABS(TRY_CAST(was AS DECIMAL) - TRY_CAST(now AS DECIMAL)) > %s, was IS DISTINCT FROM now)
      UNION ALL SELECT 'removed', *, NULL, NULL, NULL FROM (SELECT id, part FROM o EXCEPT SELECT id, part FROM n)
      UNION ALL SELECT 'added', *, NULL, NULL, NULL FROM (SELECT id, part FROM n EXCEPT SELECT id, part FROM o)
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"1, 0", "2, 0.25"})
  void randomTablesDifferAsDuckDbSays(long seed, String tolerance)
      throws IOException, SQLException {
    Random random = new Random(seed);
    List<String> older = new ArrayList<>();
    List<String> newer = new ArrayList<>();
    for (int row = 0; row < 3000; row++) {
      String key = row / 3 + "," + List.of("", "p", "q").get(row % 3);
      List<String> was = Stream.of(WORDS, NUMBERS, NUMBERS).map(all -> any(all, random)).toList();
      if (random.nextInt(10) > 0) {
        older.add(key + "," + String.join(",", was));
      }
      if (random.nextInt(10) > 0) {
        newer.add(
            Stream.of(2, 0, 1)
                    .map(
                        column ->
                            random.nextInt(4) > 0
                                ? was.get(column)
                                : any(column == 0 ? WORDS : NUMBERS, random))
                    .collect(joining(","))
                + ","
                + key);
      }
    }
    Collections.shuffle(newer, random);
    older.add(0, "id,part,word,x,y");
    newer.add(0, "y,word,x,id,part");
    String oldFile = Files.write(folder.resolve("old.csv"), older).toString();
    String newFile = Files.write(folder.resolve("new.csv"), newer).toString();

    List<List<@Nullable String>> expected = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        ResultSet rows =
            duck.createStatement().executeQuery(REFEREE.formatted(oldFile, newFile, tolerance))) {
      while (rows.next()) {
        expected.add(HiveSession.valuesOf(rows));
      }
    }
    try (Hivejoin hive = Hivejoin.embedded();
        Result result =
            hive.run(Job.diff(oldFile, newFile).on("id").on("part").tolerance(tolerance))) {
      assertThat(result.rows())
          .hasSizeGreaterThan(1000)
          .containsExactlyInAnyOrderElementsOf(expected);
      Changes changes = Objects.requireNonNull(result.account().changes());
      assertThat(changes.equal() + changes.changed() + changes.removed())
          .isEqualTo(older.size() - 1);
      assertThat(changes.columns())
          .hasSize(3)
          .allSatisfy(
              column ->
                  assertThat(expected)
                      .filteredOn(row -> column.name().equals(row.get(3)))
                      .hasSize((int) column.changed()));
    }
  }

  private static String any(List<String> values, Random random) {
    return values.get(random.nextInt(values.size()));
  }
}
