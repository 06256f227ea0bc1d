package io.hivejoin.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** A few facts of the plan that Hive makes for a statement. */
public final class Plan {
  private final JsonNode root;

  private Plan(JsonNode root) {
    this.root = root;
  }

  public static Plan of(HqlStatement statement, HiveSession session) {
    String json =
        String.join(
            "\n",
            session.column(
                statement.withText("EXPLAIN VECTORIZATION DETAIL FORMATTED " + statement.text())));
    try {
      return new Plan(new ObjectMapper().readTree(json));
    } catch (IOException e) {
      throw new RunFailedException(statement.where() + "Hive's plan cannot be read", e);
    }
  }

  /** Returns the tables, in lower case, whose rows a map join holds in memory. */
  public Set<String> tablesInMemory() {
    Set<String> tables = new TreeSet<>();
    for (JsonNode dag : root.findValues("Tez")) {
      for (JsonNode inputs : dag.findValues("input vertices:")) {
        inputs.forEach(vertex -> addTablesOf(dag, vertex.asText(), tables));
      }
    }
    // On the mr engine, a local task loads them.
    root.findValues("Alias -> Map Local Operator Tree:").forEach(local -> addScans(local, tables));
    return tables;
  }

  private static void addTablesOf(JsonNode dag, String vertex, Set<String> tables) {
    addScans(dag.path("Vertices:").path(vertex), tables);
    dag.path("Edges:")
        .path(vertex)
        .findValuesAsText("parent")
        .forEach(parent -> addTablesOf(dag, parent, tables));
  }

  private static void addScans(JsonNode operators, Set<String> tables) {
    operators
        .findValues("TableScan")
        .forEach(scan -> tables.add(scan.path("table:").asText().toLowerCase(Locale.ROOT)));
  }

  /** Returns whether every map vertex is vectorized, and calls no function a row at a time. */
  public boolean mapsAreVectorized() {
    List<JsonNode> maps = root.findValues("Map Vectorization:");
    return !maps.isEmpty()
        && maps.stream()
            .allMatch(
                map ->
                    map.path("vectorized:").asBoolean()
                        && !map.path("usesVectorUDFAdaptor:").asBoolean());
  }

  @Override
  public String toString() {
    return root.toPrettyString();
  }
}
