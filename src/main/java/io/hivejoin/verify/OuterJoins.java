package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.TRUE;
import static io.hivejoin.verify.Terms.and;
import static io.hivejoin.verify.Terms.named;
import static io.hivejoin.verify.Terms.onlyIf;
import static java.util.stream.Collectors.joining;

import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * States a chain of joins as outer joins, in CTEs, so that no row is lost before it is counted. A
 * row that the user's join would drop goes on as a dead one, which matches nothing more.
 */
final class OuterJoins {
  final JoinedRow row;
  private final List<JoinChain.Link> links;
  private final JoinChain chain;
  private final AuditQuery.Form form;

  OuterJoins(JoinChain chain, AuditQuery.Form form) {
    this.chain = chain;
    this.links = chain.links();
    this.form = form;
    row = new JoinedRow(chain, form);
  }

  private JoinChain.Link link(int j) {
    return links.get(j - 1);
  }

  /** Returns the CTEs, the user's first. Call it last: they carry what was asked for until then. */
  List<String> commonTables(Edits edits) {
    List<String> joins = IntStream.rangeClosed(1, links.size()).mapToObj(this::join).toList();
    List<String> tables = new ArrayList<>(usersTables(edits));
    tables.add(named("hj_after_0", first(edits)));
    for (int j = 1; j <= links.size(); j++) {
      tables.add(named("hj_lookup_" + j, right(j, edits)));
      String repeated = mayRepeat(j) ? "hj_again(hj_id_" + j + ")" : "FALSE";
      tables.add(
          named(
              "hj_after_" + j,
              "SELECT l.*, r.*, "
                  + repeated
                  + " AS "
                  + row.again(j)
                  + "\n    "
                  + joins.get(j - 1)));
    }
    return tables;
  }

  private boolean mayDrop(int j) {
    return !link(j).join().kind().keepsUnmatchedLeft();
  }

  /** Returns whether any join may give several rows for one that enters it. */
  boolean mayRepeat() {
    // The joins themselves ask for columns.
    IntStream.rangeClosed(1, links.size()).forEach(this::join);
    return IntStream.rangeClosed(1, links.size()).anyMatch(this::mayRepeat);
  }

  /** A side that is grouped by its keys alone has one row for each, unless Hive converts them. */
  private boolean mayRepeat(int j) {
    JoinChain.Link link = link(j);
    return !row.isGrouped(j)
        || link.join().kind().keepsUnmatchedRight()
        || row.cargo.exceedsKeys(j)
        || !link.keys().stream().allMatch(Expression.Equality::needsNoConversion);
  }

  List<String> usersTables(Edits edits) {
    return chain.block.commonTables().stream().map(table -> edits.of(table.span())).toList();
  }

  String lastTable() {
    return "hj_after_" + links.size();
  }

  private String first(Edits edits) {
    List<String> items = new ArrayList<>();
    row.cargo.columnsOf(0).forEach((name, value) -> items.add(value + " AS " + name));
    if (row.isNumbered(0)) {
      items.add("hj_row() AS " + row.rowNumber(0));
    }
    boolean marks = !row.alive(0).equals(TRUE);
    if (marks) {
      items.add("COALESCE(" + asWritten(chain.firstFilters, edits) + ", FALSE) AS " + row.alive(0));
    }
    return "SELECT "
        + String.join(", ", items)
        + "\n    "
        + from(0, marks ? List.of() : chain.firstFilters, edits);
  }

  private Map<String, String> rightColumns(int j, Edits edits) {
    JoinChain.Link link = link(j);
    Map<String, String> columns = row.cargo.columnsOf(link.source());
    for (int key = 0; key < link.keys().size(); key++) {
      columns.putIfAbsent(row.rightKey(j, key), link.keys().get(key).right().text(edits));
    }
    if (!row.cargo.settledIn(j).isEmpty()) {
      columns.put(
          Cargo.flag(j), "COALESCE(" + asWritten(row.cargo.settledIn(j), edits) + ", FALSE)");
    }
    return columns;
  }

  /** Returns the query of a right side before any grouping. */
  String rightRows(int j, Edits edits) {
    return "SELECT "
        + rightColumns(j, edits).entrySet().stream()
            .map(column -> column.getValue() + " AS " + column.getKey())
            .collect(joining(", "))
        + "\n    "
        + from(link(j).source(), link(j).rightFilters(), edits);
  }

  private String right(int j, Edits edits) {
    JoinChain.Link link = link(j);
    String names = String.join(", ", rightColumns(j, edits).keySet());
    String rows = rightRows(j, edits);
    if (form.narrowed().contains(link)) {
      rows =
          "SELECT r.* FROM ("
              + rows
              + ") r\n    LEFT SEMI JOIN hj_after_0 l ON "
              + String.join(" AND ", equalKeys(j));
    }
    if (row.isGrouped(j) || link.join().kind() == Join.Kind.SEMI) {
      rows =
          "SELECT "
              + names
              + ", COUNT(*) AS hj_n_"
              + j
              + " FROM ("
              + rows
              + ") listed\n    GROUP BY "
              + names;
    }
    return row.isNumbered(link.source())
        ? "SELECT *, hj_row() AS "
            + row.rowNumber(link.source())
            + " FROM ("
            + rows
            + ") unnumbered"
        : rows;
  }

  private List<String> equalKeys(int j) {
    return IntStream.range(0, link(j).keys().size())
        .mapToObj(
            key ->
                "l."
                    + row.leftKey(j, key)
                    + (link(j).keys().get(key).nullMatches() ? " <=> r." : " = r.")
                    + row.rightKey(j, key))
        .toList();
  }

  private String join(int j) {
    JoinChain.Link link = link(j);
    String alive = row.entered(j).equals(TRUE) ? TRUE : "l." + row.entered(j);
    StringBuilder left = new StringBuilder("SELECT *, hj_row() AS hj_id_" + j);
    List<String> conditions = new ArrayList<>(equalKeys(j));
    for (int key = 0; key < link.keys().size(); key++) {
      Expression.Equality equality = link.keys().get(key);
      if (equality.left().column().isEmpty()) {
        left.append(", ")
            .append(onlyIf(row.alive(j - 1), row.cargo.carry(equality.left())))
            .append(" AS ")
            .append(row.leftKey(j, key));
      }
    }
    // Rows that only the first filter has dropped may match, which keeps the join a simple one.
    if (IntStream.range(1, j).anyMatch(this::mayDrop)) {
      conditions.add(alive);
    }
    link.others()
        .forEach(
            condition ->
                conditions.add(
                    onlyIf(
                        alive,
                        row.cargo.carry(
                            condition, column -> column.source() == link.source() ? "r." : "l."))));
    if (!alive.equals(TRUE)) {
      left.append(", ").append(row.alive(j - 1)).append(" AS ").append(row.entered(j));
    }
    if (j > 1) {
      left.append(", ").append(row.firstOfItsRow(j - 1)).append(" AS hj_first_").append(j);
    }
    return "FROM ("
        + left
        + " FROM hj_after_"
        + (j - 1)
        + ") l\n    "
        + (link.join().kind().keepsUnmatchedRight() ? "FULL" : "LEFT")
        + " JOIN hj_lookup_"
        + j
        + " r ON "
        + and(conditions.toArray(String[]::new));
  }

  /** Returns a source as the user wrote it, with conditions on it alone. */
  String from(int source, List<Expression> filters, Edits edits) {
    return "FROM "
        + edits.of(chain.block.sources().get(source).node().span())
        + (filters.isEmpty() ? "" : " WHERE " + asWritten(filters, edits));
  }

  private static String asWritten(Collection<Expression> conditions, Edits edits) {
    return conditions.stream()
        .map(condition -> "(" + condition.text(edits) + ")")
        .collect(joining(" AND "));
  }
}
