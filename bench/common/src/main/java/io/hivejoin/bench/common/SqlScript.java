package io.hivejoin.bench.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Loads a peer's script for a job: the resource {@code /sql/<job>.sql}. */
public final class SqlScript {
  private static final Pattern STATEMENT_END = Pattern.compile(";$", Pattern.MULTILINE);

  private SqlScript() {}

  /** Returns the statements, with the variables {@code data} and {@code result} filled in. */
  public static List<String> statements(PeerCall call) throws IOException {
    return STATEMENT_END
        .splitAsStream(read(call.job()))
        .map(String::strip)
        .filter(statement -> !statement.isEmpty())
        .map(statement -> statement.replace("${data}", call.data().toString()))
        .map(statement -> statement.replace("${result}", call.result().toString()))
        .toList();
  }

  private static String read(Job job) throws IOException {
    String resource = "/sql/" + job.name().toLowerCase(Locale.ROOT) + ".sql";
    try (InputStream script = SqlScript.class.getResourceAsStream(resource)) {
      if (script == null) {
        throw new FileNotFoundException(resource);
      }
      return new String(script.readAllBytes(), UTF_8);
    }
  }
}
