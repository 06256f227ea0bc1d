package io.hivejoin.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.verify.Account;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random inputs in many splits, on parallel tasks, give just DuckDB's rows. */
@ExtendWith(HiveExtension.class)
class AgainstDuckDbTest {
  private static final int ROWS = 60_000;

  private Oracle oracle;
  private TestHive hive;

  @BeforeEach
  void open(TestHive given, @TempDir Path folder, TestInfo test) throws SQLException {
    oracle = new Oracle(test.getDisplayName().hashCode(), folder);
    hive = given;
    splitEvery(100_000);
  }

  @AfterEach
  void close() throws SQLException {
    oracle.close();
  }

  private void splitEvery(int bytes) {
    hive.set("bytes", bytes)
        .run(
            """
        SET hivejoin.split.size=${bytes};
        SET tez.grouping.min-size=${bytes};
        SET tez.grouping.max-size=${bytes};
        SET hive.exec.reducers.bytes.per.reducer=${bytes};
        """);
  }

  private Account agrees(Job job, boolean held, String query) throws SQLException {
    RunOptions options = new RunOptions().mapJoinLimit(held ? 1 << 30 : 0);
    try (Result result = Hivejoin.on(hive.connection()).run(job, options)) {
      Multiset<List<String>> ours = HashMultiset.create(result.rows());
      Multiset<List<String>> theirs = oracle.rows(query);
      assertThat(Iterables.limit(Multisets.difference(theirs, ours), 5)).as("missing").isEmpty();
      assertThat(Iterables.limit(Multisets.difference(ours, theirs), 5)).as("unexpected").isEmpty();
      assertThat(result.account().hints()).allMatch(hint -> hint.held() == held);
      return result.account();
    }
  }

  private void assertUnmatched(Account account, String step, String countQuery)
      throws SQLException {
    long unmatched =
        account.steps().stream()
            .filter(found -> found.name().equals(step))
            .mapToLong(Account.Step::unmatched)
            .sum();
    assertThat(oracle.rows(countQuery)).containsExactly(List.of(String.valueOf(unmatched)));
  }

  @ParameterizedTest(name = "logins, held {0}")
  @ValueSource(booleans = {true, false})
  void logins(boolean held) throws Exception {
    Job job =
        Job.named("logins")
            .with(
                "login",
                oracle.table(
                    "login",
                    "user_id,sex_id,date",
                    ROWS,
                    List.of(
                        oracle.keys(600),
                        oracle.keys(4),
                        () -> "2024-03-1" + oracle.random.nextInt(10))))
            .with(
                "user",
                oracle.table(
                    "user",
                    "user_id,user_name",
                    500,
                    List.of(oracle.numbered("k"), oracle.keys(200))))
            .with(
                "sex",
                oracle.table(
                    "sex",
                    "sex_id,sex_name",
                    3,
                    List.of(oracle.numbered("k"), oracle.numbered("sex"))))
            .with("from", "2024-03-12");
    agrees(
        job,
        held,
        """
        SELECT user_name, sex_name, count(*) FROM login JOIN "user" USING (user_id) JOIN sex USING (sex_id)
        WHERE date >= '2024-03-12' GROUP BY user_id, sex_id, user_name, sex_name""");
  }

  @ParameterizedTest(name = "grandparents, held {0}")
  @ValueSource(booleans = {true, false})
  void grandparents(boolean held) throws Exception {
    Job job =
        Job.named("grandparents")
            .with(
                "family",
                oracle.table(
                    "family", "child,parent", ROWS, List.of(oracle.keys(ROWS), oracle.keys(ROWS))));
    agrees(
        job,
        held,
        "SELECT a.child, b.parent FROM family a JOIN family b ON a.parent = b.child WHERE a.child IS NOT NULL AND b.parent IS NOT NULL");
  }

  @ParameterizedTest(name = "teachers, held {0}")
  @ValueSource(booleans = {true, false})
  void teachers(boolean held) throws Exception {
    Job job =
        Job.named("teachers")
            .with(
                "student",
                oracle.table(
                    "student",
                    "student,course_id",
                    ROWS,
                    List.of(oracle.numbered("s"), oracle.keys(900))))
            .with(
                "teacher",
                oracle.table(
                    "teacher",
                    "course_id,teacher",
                    700,
                    List.of(oracle.keys(800), oracle.keys(50))));
    Account account =
        agrees(
            job,
            held,
            "SELECT s.student, t.teacher FROM student s JOIN teacher t USING (course_id)");
    assertUnmatched(
        account, "teacher", "SELECT count(*) FROM student ANTI JOIN teacher USING (course_id)");
  }

  @ParameterizedTest(name = "scores, held {0}")
  @ValueSource(booleans = {true, false})
  void scores(boolean held) throws Exception {
    Job job =
        Job.named("scores")
            .with(
                "student",
                oracle.table(
                    "student",
                    "sid,sname,sclass,scid",
                    ROWS / 2,
                    List.of(
                        oracle.keys(300), oracle.numbered("n"), oracle.keys(40), oracle.keys(9))))
            .with(
                "score",
                oracle.table(
                    "score",
                    "scid,scname,score,sid",
                    1500,
                    List.of(oracle.keys(9), oracle.keys(9), oracle.numbered(""), oracle.keys(300))))
            .with(
                "class",
                oracle.table(
                    "class",
                    "clz_id,clz_name",
                    30,
                    List.of(oracle.keys(40), oracle.numbered("c"))));
    Account account =
        agrees(
            job,
            held,
            """
        SELECT s.sid, sname, clz_name, scname, g.score FROM student s
        LEFT JOIN score g USING (scid, sid) LEFT JOIN class ON sclass = clz_id""");
    assertUnmatched(
        account, "score", "SELECT count(*) FROM student ANTI JOIN score USING (scid, sid)");
    assertUnmatched(
        account,
        "class",
        "SELECT count(*) FROM student LEFT JOIN score USING (scid, sid) ANTI JOIN class ON sclass = clz_id");
  }

  @Test
  void ancestors() throws Exception {
    agrees(
        Job.ancestors(
            oracle.table(
                "family", "child,parent", 90, List.of(oracle.keys(120), oracle.keys(120)))),
        true,
        """
        WITH RECURSIVE link AS (FROM family WHERE child IS NOT NULL AND parent IS NOT NULL),
        up(d, a, n) AS (
          SELECT child, parent, 1 FROM link
          UNION SELECT d, parent, n + 1 FROM up JOIN link ON a = child WHERE n < 120)
        SELECT d, a, min(n) FROM up GROUP BY d, a""");
  }

  static Stream<Arguments> joins() {
    return Stream.of(JoinJob.How.values())
        .flatMap(
            how ->
                Stream.of(
                    Arguments.of(how, true, 3000, 200),
                    Arguments.of(how, true, 200, 3000),
                    Arguments.of(how, false, 3000, 1000),
                    Arguments.of(how, true, 0, 50),
                    Arguments.of(how, true, 50, 0)));
  }

  @ParameterizedTest(name = "{0} join, held {1}, {2} and {3} rows")
  @MethodSource("joins")
  void join(JoinJob.How how, boolean held, int leftRows, int rightRows) throws Exception {
    splitEvery(25_000);
    JoinJob job =
        Job.join(
                oracle.table(
                    "l",
                    "a,v,b",
                    leftRows,
                    List.of(oracle.keys(300), oracle.keys(999), oracle.keys(3))),
                oracle.table(
                    "r",
                    "w,b,a",
                    rightRows,
                    List.of(oracle.keys(999), oracle.keys(3), oracle.keys(400))))
            .how(how)
            .on("a")
            .on("b");
    Account account =
        agrees(
            job,
            held,
            "SELECT a, v, b%s FROM l %s JOIN r USING (a, b)"
                .formatted(how == JoinJob.How.SEMI || how == JoinJob.How.ANTI ? "" : ", w", how));
    assertUnmatched(account, "right", "SELECT count(*) FROM l ANTI JOIN r USING (a, b)");
  }
}
