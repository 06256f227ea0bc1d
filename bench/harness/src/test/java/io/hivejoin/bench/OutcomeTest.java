package io.hivejoin.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.bench.measure.RowDigest;
import io.hivejoin.bench.measure.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutcomeTest {
  private static final RowDigest ROWS = new RowDigest(2, 17);
  private static final Run RIGHT = new Run(1, 1, ROWS);
  private static final Run WRONG = new Run(1, 1, new RowDigest(2, 18));

  @Test
  void contendersVoteNotRuns() {
    assertThat(
            Outcome.agreedRows(
                List.of(List.of(WRONG, WRONG, WRONG), List.of(RIGHT), List.of(RIGHT))))
        .contains(ROWS);
  }

  @Test
  void nothingIsAgreedAloneOrOnATie() {
    assertThat(Outcome.agreedRows(List.of(List.of(RIGHT, RIGHT)))).isEmpty();
    assertThat(Outcome.agreedRows(List.of(List.of(RIGHT, WRONG), List.of(WRONG, RIGHT)))).isEmpty();
  }

  @Test
  void oneWrongRunForfeitsTheFigure() {
    assertThat(Outcome.of(List.of(RIGHT, WRONG, RIGHT), ROWS)).isEqualTo(Outcome.Fault.DIFFERS);
  }

  @Test
  void figuresAreMedians() {
    List<Run> runs = List.of(new Run(9, 10, ROWS), new Run(1, 30, ROWS), new Run(2, 80, ROWS));

    assertThat(Outcome.of(runs, ROWS)).isEqualTo(new Outcome.Timed(2, 30));
    assertThat(Outcome.of(runs.subList(0, 2), ROWS)).isEqualTo(new Outcome.Timed(5, 20));
  }
}
