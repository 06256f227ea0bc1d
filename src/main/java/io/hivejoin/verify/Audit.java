package io.hivejoin.verify;

import io.hivejoin.script.HqlStatement;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * What an {@link AuditQuery} counted.
 *
 * @param offered the rows of the first table, with those that its conditions dropped if they were
 *     counted
 * @param entered those that entered the first join
 * @param joined the rows that the last join gave
 */
public record Audit(
    JoinChain chain,
    AuditQuery.Form form,
    Ledger ledger,
    long offered,
    long entered,
    long joined,
    List<String> warnings) {

  /** Returns a step for each of the chain's links. */
  public List<Account.Step> steps(HqlStatement statement) {
    List<Account.Step> steps = new ArrayList<>();
    long rows = entered;
    for (JoinChain.Link link : chain.links()) {
      int line =
          statement.line()
              + StringUtils.countMatches(
                  statement.text().substring(0, link.join().right().node().span().start()), '\n');
      Account.Step step =
          ledger
              .step(stepOf(link), chain.block().nameOf(link.join()), true, rows)
              .at(statement.place(), line);
      steps.add(step);
      rows += step.change();
    }
    return steps;
  }

  /** Returns the step under which the ledger has the rows of a join. */
  public String stepOf(JoinChain.Link link) {
    return String.valueOf(chain.links().indexOf(link) + 1);
  }

  /** Returns the keys of the rows that stand for the most records. */
  public List<Account.Key> heaviestRows() {
    return ledger.keys(AuditQuery.WEIGHED, Ledger.SHOWN_KEYS, Ledger.Outcome.MERGED);
  }
}
