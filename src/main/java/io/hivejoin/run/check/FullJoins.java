package io.hivejoin.run.check;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.HiveVersion;
import io.hivejoin.script.query.Block;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Guards against HIVE-25822: where the {@code ON} of a full join has a condition on one side alone,
 * the first row of the next key decides whether a row has a partner. So each such condition is made
 * to name both sides, and Hive then tests it for each pair.
 */
public final class FullJoins {
  private FullJoins() {}

  /** Returns the statement, restated if this server needs it. */
  public static Ready guarded(Ready ready, HiveSession session) {
    if (ready.parsed().blocks().stream()
            .flatMap(block -> block.joins().stream())
            .noneMatch(FullJoins::isAtRisk)
        || HiveVersion.of(session).testsOneSideOfAFullJoin()) {
      return ready;
    }
    Edits edits = new Edits(ready.parsed().text());
    for (Block block : ready.parsed().blocks()) {
      block.joins().stream()
          .filter(FullJoins::isAtRisk)
          .forEach(join -> restate(join, block, ready, edits));
    }
    return ready.withText(edits.toString());
  }

  private static boolean isAtRisk(Join join) {
    return join.kind() == Join.Kind.FULL && join.on().size() > 1;
  }

  /** Without a condition on both sides there is no key, and so no next one. */
  private static void restate(Join join, Block block, Ready ready, Edits edits) {
    int right = block.joins().indexOf(join) + 1;
    Map<Boolean, List<Node>> byBothSides =
        join.on().stream()
            .collect(
                Collectors.partitioningBy(
                    on -> {
                      Set<Integer> sources = ready.names().condition(on, block, join).sources();
                      return sources.contains(right) && sources.size() > 1;
                    }));
    requireNonNull(byBothSides.get(true)).stream()
        .filter(on -> ready.names().condition(on, block, join).chance().isEmpty())
        .findFirst()
        .ifPresent(
            both ->
                requireNonNull(byBothSides.get(false))
                    .forEach(
                        on ->
                            edits
                                .insert(on.span().start(), " IF(" + both.text() + ", ")
                                .insert(on.span().end(), ", FALSE)")));
  }
}
