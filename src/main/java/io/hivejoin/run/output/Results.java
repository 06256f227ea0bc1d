package io.hivejoin.run.output;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.hive.AccountOutputFormat;
import io.hivejoin.hive.RowInputFormat;
import io.hivejoin.hive.RowOutputFormat;
import io.hivejoin.hive.RowSerDe;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Has Hive's tasks write a query's rows into scratch, as the text that hivejoin prints. */
public final class Results {
  private static final Set<String> WRITTEN_WHOLE =
      Set.of(
          "string",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "boolean",
          "date",
          "timestamp");

  private final HiveSession session;
  private final Workspace workspace;
  private final boolean prewritten;

  /** With {@code prewritten}, each column holds fields that are written already. */
  public Results(HiveSession session, Workspace workspace, boolean prewritten) {
    this.session = session;
    this.workspace = workspace;
    this.prewritten = prewritten;
  }

  /** The columns of a query. A type that text cannot hold whole counts as a string. */
  public final class Shape {
    private final List<String> columns = new ArrayList<>();
    private final List<String> types = new ArrayList<>();
    private boolean losesTypes;

    private Shape(ResultSetMetaData meta) throws SQLException {
      for (int column = 1; column <= meta.getColumnCount(); column++) {
        String type = meta.getColumnTypeName(column);
        columns.add(meta.getColumnLabel(column));
        types.add(
            switch (type) {
              case "decimal" ->
                  "decimal(" + meta.getPrecision(column) + "," + meta.getScale(column) + ")";
              case "char", "varchar" -> type + "(" + meta.getPrecision(column) + ")";
              default -> WRITTEN_WHOLE.contains(type) ? type : "string";
            });
        losesTypes |= Set.of("array", "map", "struct", "binary").contains(type);
      }
    }

    public List<String> columns() {
      return columns;
    }

    /** Returns whether a table made of the written rows would lack a type of the query. */
    public boolean losesTypes() {
      return losesTypes;
    }

    public RowFiles newRows() {
      return new RowFiles(columns, types, workspace.newFolder("rows"), workspace.conf);
    }

    /** Returns the clause that sends a query's rows to new files. */
    public String destination(RowFiles rows) {
      return rowsIn(rows.folder, prewritten);
    }

    /**
     * Runs a query into an ORC table, which keeps all its types, and writes the text from there.
     */
    public RowFiles writeWithTypes(HqlStatement query, ParsedStatement parsed) {
      return throughOrc(newRows(), query.withText(parsed.text()));
    }

    /** Runs a query as it stands. */
    public RowFiles write(HqlStatement query, ParsedStatement parsed) {
      RowFiles rows = newRows();
      HqlStatement insert = query.withText(parsed.into(destination(rows)));
      // Hive's grammar has no INSERT for a union whose parts start with FROM.
      if (!insert.parse().isInsert()) {
        return fetch(query).orElseThrow();
      }
      session.execute(insert);
      return rows;
    }
  }

  private RowFiles throughOrc(RowFiles rows, HqlStatement query) {
    String table = workspace.newTable("typed");
    Path folder = workspace.newFolder("typed");
    session.execute(
        query.withText(
            "CREATE TEMPORARY EXTERNAL TABLE %s STORED AS ORC LOCATION %s AS %s"
                .formatted(table, Hql.literal(folder.toString()), query.text())));
    session.execute(rowsIn(rows.folder, false) + " SELECT * FROM " + table);
    TableInfo info = TableInfo.of(table, session).orElseThrow();
    // A later USE must not hide it.
    String qualified = table.contains(".") ? table : Hql.name(info.database()) + "." + table;
    return rows.alsoIn(new RowFiles.OrcTable(qualified, info.columns(), folder));
  }

  /** Returns the same rows in the order of their columns. Maps have none, and do not count. */
  public RowFiles sorted(RowFiles rows) {
    RowFiles sorted = rows.in(workspace.newFolder("sorted"));
    RowFiles.Table unsorted = rows.asTable(workspace.newTable("unsorted"), session);
    String order =
        IntStream.range(0, unsorted.columns().size())
            .filter(column -> !rows.exactTypes().get(column).contains("map<"))
            // Hive 3 would put NULLs first.
            .mapToObj(column -> unsorted.columns().get(column) + " NULLS LAST")
            .collect(Collectors.joining(", "));
    if (order.isEmpty()) {
      return rows;
    }
    // Hive drops a plain ORDER BY only from subqueries and views, so one file gets the rows in
    // order.
    String query = "SELECT * FROM " + unsorted.name() + " ORDER BY " + order;
    if (rows.isAlsoInOrc()) {
      return throughOrc(sorted, HqlStatement.of(query));
    }
    session.execute(rowsIn(sorted.folder, false) + " " + query);
    return sorted;
  }

  /** Has Hive compile a query, and so name any fault in it. */
  public Shape shapeOf(HqlStatement query, ParsedStatement parsed) {
    List<Shape> shape = new ArrayList<>();
    session.execute(
        query.withText(parsed.withoutRows()), rows -> shape.add(new Shape(rows.getMetaData())));
    return shape.get(0);
  }

  /** Runs a statement that is no query, and returns the rows that it shows, as DESCRIBE does. */
  public Optional<RowFiles> fetch(HqlStatement statement) {
    List<RowFiles> fetched = new ArrayList<>();
    session.execute(
        statement,
        rows -> {
          RowFiles files = new Shape(rows.getMetaData()).newRows();
          RowWriter writer = new RowWriter(Separator.TAB);
          try (OutputStream out =
              new BufferedOutputStream(
                  workspace.files(files.folder).create(new Path(files.folder, "rows")))) {
            while (rows.next()) {
              writer.addRow(HiveSession.valuesOf(rows));
              writer.drainTo(out);
            }
          }
          fetched.add(files);
        });
    return fetched.stream().findFirst();
  }

  public static String rowsIn(Path folder, boolean prewritten) {
    return into(
        folder,
        prewritten ? " WITH SERDEPROPERTIES ('" + RowSerDe.PREWRITTEN + "' = 'true')" : "",
        RowOutputFormat.class);
  }

  /** Returns the clause that sends account rows to a folder. */
  public static String accountIn(Path folder) {
    return into(folder, "", AccountOutputFormat.class);
  }

  /** The folder must be a new one of the workspace. */
  private static String into(
      Path folder, String properties, Class<? extends RowOutputFormat> format) {
    return "INSERT OVERWRITE DIRECTORY "
        + Hql.literal(folder.toString())
        + " ROW FORMAT SERDE '"
        + RowSerDe.class.getName()
        + "'"
        + properties
        + " STORED AS INPUTFORMAT '"
        + RowInputFormat.class.getName()
        + "' OUTPUTFORMAT '"
        + format.getName()
        + "'";
  }
}
