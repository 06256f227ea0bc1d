package io.hivejoin.run.check;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Edits;
import io.hivejoin.verify.AuditQuery;
import io.hivejoin.verify.JoinChain;
import java.util.List;

/** Chooses how an audit takes the large right sides of a chain. No choice changes a figure. */
record LargeSides(
    Ready ready,
    JoinChain chain,
    MapJoins.Sizing sizing,
    HiveSession session,
    Workspace workspace) {
  // Fewer rows are grouped sooner than sampled or narrowed.
  private static final long LARGE = 500_000;
  private static final int SAMPLE = 8192;
  private static final int WORTHWHILE_ROWS_PER_GROUP = 3;
  private static final int WORTHWHILE_ROWS_PER_FIRST_ROW = 4;

  /** Narrowing reads the first table again, so that must be much the smaller one. */
  List<JoinChain.Link> worthNarrowing() {
    long first = sizing.rowsOf(chain.block().sources().get(0));
    return chain.links().stream()
        .filter(link -> first > 0 && chain.firstNarrows(link))
        .filter(link -> rowsOf(link) >= Math.max(LARGE, first * WORTHWHILE_ROWS_PER_FIRST_ROW))
        .toList();
  }

  /** Returns all joins but those with a large side whose first rows hardly repeat. */
  List<JoinChain.Link> worthGrouping(AuditQuery.Form allGrouped) {
    AuditQuery audit = new AuditQuery(chain, allGrouped);
    return chain.links().stream()
        .filter(
            link ->
                rowsOf(link) < LARGE
                    || !link.rightFilters().isEmpty()
                    || allGrouped.narrowed().contains(link)
                    || audit
                        .wideRows(link, new Edits(ready.parsed().text()))
                        .map(rows -> showsRepeats(sampleOf(rows), rowsOf(link)))
                        .orElse(true))
        .toList();
  }

  private long rowsOf(JoinChain.Link link) {
    return sizing.rowsOf(link.join().right());
  }

  private List<?> sampleOf(String query) {
    HqlStatement first = HqlStatement.of(query + " LIMIT " + SAMPLE);
    return session.under(workspace.fetching(true), () -> session.query(first));
  }

  /** Any two rows are equal by a chance of one in the number of groups. */
  private static boolean showsRepeats(List<?> sample, long rows) {
    double pairs = sample.size() * (sample.size() - 1.0) / 2;
    long repeats = sample.size() - sample.stream().distinct().count();
    return pairs / (repeats + 1) * WORTHWHILE_ROWS_PER_GROUP <= rows;
  }
}
