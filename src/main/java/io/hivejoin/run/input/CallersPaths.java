package io.hivejoin.run.input;

import io.hivejoin.engine.Caller;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Node;
import io.hivejoin.script.query.ParsedStatement;
import java.nio.file.Paths;
import org.apache.commons.lang3.StringUtils;

/** Makes relative paths mean the caller's folder. Hive would take its own, or the warehouse. */
public final class CallersPaths {
  private CallersPaths() {}

  public static ParsedStatement resolve(ParsedStatement statement) {
    Edits edits = new Edits(statement.text());
    for (Node literal : statement.paths()) {
      if (isRelative(literal.value())) {
        edits.replace(literal.span(), Hql.literal(absolute(literal.value()).toString()));
      }
    }
    String text =
        HqlStatement.of(statement.text()).startsWith("add")
            ? ofResources(statement.text())
            : edits.toString();
    return text.equals(statement.text()) ? statement : ParsedStatement.of(text);
  }

  /** Hive splits {@code ADD JAR a b} at blanks, so these become URIs. */
  private static String ofResources(String command) {
    String[] words = StringUtils.split(command);
    for (int word = 2; word < words.length; word++) {
      words[word] =
          isRelative(words[word]) ? absolute(words[word]).toUri().toString() : words[word];
    }
    return String.join(" ", words);
  }

  private static boolean isRelative(String path) {
    return !path.isEmpty() && !path.startsWith("/") && !path.contains(":/");
  }

  private static java.nio.file.Path absolute(String path) {
    return Caller.current().resolve(Paths.get(path)).normalize();
  }
}
