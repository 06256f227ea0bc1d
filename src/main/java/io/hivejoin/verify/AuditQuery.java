package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.and;
import static io.hivejoin.verify.Terms.times;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Reference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The HiveQL that counts what a chain of joins does: one multi-insert, with a branch of account
 * rows for each join and one row of totals. It may give the block's own rows as a further branch.
 */
public final class AuditQuery {
  /**
   * How the joins are counted.
   *
   * @param grouped the joins whose equal right rows come as one; the block's own rows cannot be had
   *     with any
   * @param narrowed the joins whose right rows are first cut down to the keys of the first table
   * @param countsFiltered whether the rows that a condition on the first table drops are counted
   * @param weight the column of the first table that says for how many records a row stands
   */
  public record Form(
      List<JoinChain.Link> grouped,
      List<JoinChain.Link> narrowed,
      boolean countsFiltered,
      Optional<Reference> weight) {}

  /** These would number a join's rows after it, or look for repeats before it, and so see none. */
  public static final String HARMFUL_RULES = ".*(JoinProject|ProjectJoin)TransposeRule.*";

  /** The step of the account rows that name the rows which weigh more than one record. */
  static final String WEIGHED = "weighed";

  private final JoinChain chain;
  private final Form form;

  private final OuterJoins joins;
  private final JoinedRow row;
  private final Suspicions suspicions;
  private final int last;

  public AuditQuery(JoinChain chain, Form form) {
    this.chain = chain;
    this.form = form;

    joins = new OuterJoins(chain, form);
    row = joins.row;
    suspicions = new Suspicions(chain, joins);
    last = chain.links().size();
  }

  /**
   * Returns whether the block's own rows can be a branch. Hive plans a branch without its
   * cost-based optimizer, which may give a computed value another type.
   */
  public static boolean canGiveRows(JoinChain chain, boolean costBased) {
    return chain.isRowwise()
        && chain.lastFilters.stream()
            .allMatch(condition -> JoinChain.isPlain(condition) && !costBased)
        && chain.block.joins().stream()
            .noneMatch(join -> !join.using().isEmpty() && join.kind().keepsUnmatchedRight())
        && selected(chain)
            .filter(
                values ->
                    values.stream()
                        .allMatch(
                            value ->
                                JoinChain.isPlain(value)
                                    && (!costBased || value.column().isPresent())))
            .isPresent();
  }

  private static Optional<List<Expression>> selected(JoinChain chain) {
    return chain.names.selected(chain.block.branches().get(0), chain.block);
  }

  private int accountBranches() {
    return last + (form.weight().isPresent() ? 1 : 0);
  }

  /**
   * Returns the columns and the format of each table that it fills: one for each join first, and
   * the totals last.
   */
  public List<String> tableDefinitions() {
    List<String> definitions =
        new ArrayList<>(Collections.nCopies(accountBranches(), "${hivevar:hj_account}"));
    definitions.add(
        IntStream.range(0, totals().size())
            .mapToObj(total -> "t" + total + " BIGINT")
            .collect(joining(", ", "(", ") ${hivevar:hj_rows}")));
    return definitions;
  }

  /**
   * Takes the names of those tables, changes to the statement that the query is to have too, and a
   * destination for the block's own rows, such as {@code INSERT INTO t}.
   */
  public String text(List<String> tables, Edits edits, Optional<String> ownRows) {
    List<String> branches = new ArrayList<>();
    ownRows.ifPresent(destination -> branches.add(destination + "\n    " + usersRows()));
    for (int j = 1; j <= accountBranches(); j++) {
      branches.add(
          "INSERT INTO "
              + tables.get(j - 1)
              + "\n    "
              + (j <= last ? accountRows(j) : weighedRows()));
    }
    branches.add(
        "INSERT INTO "
            + Iterables.getLast(tables)
            + "\n    SELECT "
            + String.join(",\n        ", totals()));
    List<String> marks = suspicions.marks();
    List<String> with = new ArrayList<>(joins.commonTables(edits));
    if (!marks.isEmpty()) {
      with.add(
          Terms.named(
              "hj_marked", "SELECT *, " + String.join(", ", marks) + " FROM " + joins.lastTable()));
    }
    String rows = marks.isEmpty() ? joins.lastTable() : "hj_marked";
    // The cost-based optimizer takes a multi-insert only if it reads a subquery.
    return "WITH "
        + String.join(",\n", with)
        + "\nFROM "
        + (chain.hasQueriesInside() ? "(SELECT * FROM " + rows + ") hj_all" : rows)
        + "\n"
        + String.join("\n", branches);
  }

  private String usersRows() {
    List<Expression> values = selected(chain).orElseThrow();
    String wanted = and(chain.lastFilters.stream().map(row.cargo::carry).toArray(String[]::new));
    return "SELECT "
        + IntStream.range(0, values.size())
            .mapToObj(place -> row.cargo.carry(values.get(place)) + " AS hj_v" + place)
            .collect(joining(", "))
        + " WHERE "
        + and(row.alive(last), wanted);
  }

  private String accountRows(int j) {
    Join.Kind kind = chain.links().get(j - 1).join().kind();
    String matched = row.matched(j);
    String before = row.weight(j - 1);
    String copies = row.copies(j);
    String repeats =
        kind == Join.Kind.SEMI
            ? ""
            : " OR " + row.again(j) + (row.isGrouped(j) ? " OR " + copies + " > 1" : "");
    String counts = and(row.entered(j), "(NOT " + matched + repeats + ")");
    String outcome =
        "IF("
            + matched
            + ", 'extra', '"
            + (kind.keepsUnmatchedLeft() ? "kept" : "unmatched")
            + "')";
    String rows =
        row.isGrouped(j)
            ? times(
                before,
                "IF("
                    + matched
                    + " AND NOT "
                    + row.again(j)
                    + ", "
                    + copies
                    + " - 1, "
                    + copies
                    + ")")
            : before;
    if (kind.keepsUnmatchedRight()) {
      counts = "(" + row.added(j) + " OR " + counts + ")";
      outcome = "IF(" + row.added(j) + ", 'added', " + outcome + ")";
    }
    return accountRow(String.valueOf(j), outcome, row.keyText(j), rows, and(row.once(j), counts));
  }

  private String weighedRows() {
    String weight = row.copies(0);
    return accountRow(
        WEIGHED,
        "'merged'",
        row.keyText(1),
        weight + " - 1",
        and(row.alive(last), weight + " > 1"));
  }

  private static String accountRow(
      String step, String outcome, String key, String rows, String condition) {
    return "SELECT '"
        + step
        + "', "
        + outcome
        + ", "
        + key
        + ", CAST("
        + rows
        + " AS BIGINT)\n    WHERE "
        + condition;
  }

  /** In the order in which {@link #read} takes them. */
  private List<String> totals() {
    List<String> totals = new ArrayList<>();
    totals.add(sum(row.firstOfItsRow(last), row.weight(0)));
    totals.add(sum(and(row.firstOfItsRow(last), row.alive(0)), row.weight(0)));
    totals.add(sum(row.alive(last), row.weight(last)));
    suspicions.conditions().forEach(condition -> totals.add(sum(condition, row.weight(last))));
    return IntStream.range(0, totals.size())
        .mapToObj(place -> totals.get(place) + " AS hj_t" + place)
        .toList();
  }

  private static String sum(String condition, String weight) {
    return "SUM(IF(" + condition + ", " + weight + ", 0))";
  }

  /** Returns, once its text is made, whether its joins may hold a table's column of some name. */
  public Predicate<String> heldColumns() {
    return chain.hasQueriesInside() ? column -> true : row.cargo.heldColumns()::contains;
  }

  /**
   * Returns a query of the rows of a right side, if they would be grouped by more than their keys.
   * Those may all differ.
   */
  public Optional<String> wideRows(JoinChain.Link link, Edits edits) {
    // Making the text tells what each side must bring.
    text(Collections.nCopies(accountBranches() + 1, ""), edits, Optional.empty());
    int j = chain.links().indexOf(link) + 1;
    return link.join().kind() != Join.Kind.SEMI && row.cargo.hasValues(j)
        ? Optional.of(joins.rightRows(j, edits))
        : Optional.empty();
  }

  /** Reads what the query wrote. A total of no rows is NULL. */
  public Audit read(Ledger ledger, List<@Nullable String> totalsRow) {
    List<Long> totals =
        IntStream.range(0, totals().size())
            .mapToObj(total -> NumberUtils.toLong(Iterables.get(totalsRow, total, null)))
            .toList();
    return new Audit(
        chain,
        form,
        ledger,
        totals.get(0),
        totals.get(1),
        totals.get(2),
        suspicions.warnings(totals.subList(3, totals.size())));
  }

  /** Returns a query of the right keys of a join, each as one text in the column {@code hj_key}. */
  public String rightKeys(JoinChain.Link link, Edits edits) {
    List<String> tables = new ArrayList<>(joins.usersTables(edits));
    String key =
        Hql.joined(
            link.keys().stream()
                .map(equality -> "CAST(" + equality.right().text(edits) + " AS STRING)")
                .toList());
    tables.add(
        Terms.named(
            "hj_keys",
            "SELECT "
                + key
                + " AS hj_key "
                + joins.from(link.source(), link.rightFilters(), edits)));
    return "WITH " + String.join(",\n", tables) + "\nSELECT hj_key FROM hj_keys";
  }
}
