package io.hivejoin.bench.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Loads a contender's script for a job: the resource {@code /sql/<job>.sql}.
 *
 * <p>{@code source NAME;} stands for another script. A statement with the variable {@code table} is
 * repeated for each file in the data's folder {@code columns}, and one with {@code query} for each
 * file in {@code queries}.
 */
public final class SqlScript {
  private static final Pattern STATEMENT_END = Pattern.compile(";$", Pattern.MULTILINE);
  private static final String SOURCE = "source ";

  private SqlScript() {}

  /** Returns the statements, with the variables {@code data} and {@code result} filled in. */
  public static List<String> statements(PeerCall call) throws IOException {
    return expand(call.job().name().toLowerCase(Locale.ROOT), call.data()).stream()
        .map(statement -> statement.replace("${data}", call.data().toString()))
        .map(statement -> statement.replace("${result}", call.result().toString()))
        .toList();
  }

  private static List<String> expand(String script, Path data) throws IOException {
    List<String> statements = new ArrayList<>();
    for (String statement : STATEMENT_END.splitAsStream(read(script)).map(String::strip).toList()) {
      if (statement.startsWith(SOURCE)) {
        statements.addAll(expand(statement.substring(SOURCE.length()), data));
      } else if (statement.contains("${table}")) {
        for (Path table : filesIn(data.resolve("columns"))) {
          statements.add(forTable(statement, table));
        }
      } else if (statement.contains("${query}")) {
        for (Path query : filesIn(data.resolve("queries"))) {
          statements.add(
              statement
                  .replace("${name}", query.getFileName().toString())
                  .replace("${query}", Files.readString(query)));
        }
      } else if (!statement.isEmpty()) {
        statements.add(statement);
      }
    }
    return statements;
  }

  /** Each line of the file has a column's name and type. */
  private static String forTable(String statement, Path table) throws IOException {
    List<String> columns = Files.readAllLines(table);
    return statement
        .replace("${table}", table.getFileName().toString())
        .replace("${columns}", String.join(", ", columns))
        .replace(
            "${struct}",
            columns.stream()
                .map(column -> column.replace(" ", ": '") + "'")
                .collect(joining(", ", "{", "}")));
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static String read(String name) throws IOException {
    String resource = "/sql/" + name + ".sql";
    try (InputStream script = SqlScript.class.getResourceAsStream(resource)) {
      if (script == null) {
        throw new FileNotFoundException(resource);
      }
      return new String(script.readAllBytes(), UTF_8);
    }
  }
}
