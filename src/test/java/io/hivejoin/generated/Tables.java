package io.hivejoin.generated;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Small seeded tables, which all have the same columns. Only {@code id} is unique. */
public final class Tables {
  private static final String COLUMNS =
      "id INT, i INT, b BIGINT, m DECIMAL(10, 2), w DECIMAL(20, 2), s STRING, d DATE";
  private static final List<Type> TYPES =
      List.of(Type.INTEGER, Type.INTEGER, Type.DECIMAL, Type.DECIMAL, Type.STRING, Type.DATE);

  /** With {@code values} of 1, a column holds one value or NULL, which vectors store apart. */
  private record Shape(String name, String hive, int rows, int percentNull, int values) {}

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("t_orc", ", p STRING) STORED AS ORC", 9, 20, 8),
          new Shape("t_text", ", p STRING)", 8, 20, 8),
          new Shape("t_parts", ") PARTITIONED BY (p STRING) STORED AS ORC", 7, 20, 4),
          new Shape("t_nulls", ", p STRING) STORED AS ORC", 4, 60, 1),
          new Shape("t_empty", ", p STRING)", 0, 0, 1));

  /** The names to choose from, the full tables more often. */
  static final List<String> CHOICES =
      List.of(
          "t_orc", "t_orc", "t_orc", "t_orc", "t_text", "t_text", "t_text", "t_text", "t_parts",
          "t_parts", "t_parts", "t_nulls", "t_nulls", "t_empty");

  private final List<String> inserts = new ArrayList<>();

  public Tables(long seed) {
    Random random = new Random(seed);
    for (Shape shape : SHAPES) {
      if (shape.rows > 0) {
        inserts.add(
            IntStream.rangeClosed(1, shape.rows)
                .mapToObj(id -> row(id, shape, random))
                .collect(Collectors.joining(", ", "INSERT INTO " + shape.name + " VALUES ", "")));
      }
    }
  }

  private static String row(int id, Shape shape, Random random) {
    StringBuilder row = new StringBuilder("(" + id);
    for (Type type : TYPES) {
      String value =
          type.literals.get(random.nextInt(Math.min(shape.values, type.literals.size())));
      row.append(", ").append(random.nextInt(100) < shape.percentNull ? "NULL" : value);
    }
    // Hive reads a NULL partition of strings back as a name, so there is none.
    return row + (random.nextBoolean() ? ", 'a')" : ", 'b')");
  }

  /** Returns the HiveQL that makes the tables, as temporary ones. */
  public List<String> hiveStatements() {
    List<String> statements = new ArrayList<>();
    for (Shape shape : SHAPES) {
      statements.add("DROP TABLE IF EXISTS " + shape.name);
      statements.add("CREATE TEMPORARY TABLE " + shape.name + " (" + COLUMNS + shape.hive);
    }
    statements.addAll(inserts);
    return statements;
  }

  public void loadInto(Connection duckDb) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      for (Shape shape : SHAPES) {
        statement.execute("CREATE OR REPLACE TABLE " + shape.name + " (" + COLUMNS + ", p STRING)");
      }
      for (String insert : inserts) {
        statement.execute(insert);
      }
    }
  }
}
