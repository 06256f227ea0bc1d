package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces a script's variables before Hive sees them. Hive would paste values in as they are,
 * inside quotes too, and then replace again; here a user's value inside quotes stays text.
 */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:hivevar:)?([^}$\\s:;]+)}");
  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?is)SET\\s+hivevar:([^=\\s]+)\\s*=\\s*(.*)");

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> usersText = new HashSet<>();

  /** Sets a variable to text from a user. */
  public Variables text(String name, String value) {
    values.put(name, value);
    usersText.add(name);
    return this;
  }

  /** Sets a variable to a piece of HiveQL. */
  public Variables code(String name, String value) {
    values.put(name, value);
    usersText.remove(name);
    return this;
  }

  /** Sets the variables of {@code init.hql} to their own references, which the server replaces. */
  public Variables leavingInitToHive() {
    for (HqlStatement statement : Script.builtIn("init").statements()) {
      Matcher assignment = ASSIGNMENT.matcher(statement.text());
      if (assignment.matches()) {
        code(assignment.group(1), "${hivevar:" + assignment.group(1) + "}");
      }
    }
    return this;
  }

  /** Returns the statement to run, and takes note of a variable that it sets. */
  public HqlStatement apply(HqlStatement statement) {
    StringBuilder replaced = new StringBuilder();
    for (Token token : Lexer.tokens(statement.file(), statement.text())) {
      boolean quoted = token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.QUOTED_NAME;
      replaced.append(
          replace(
              token.text(),
              name -> {
                String value =
                    valueOf(
                        name,
                        new HqlStatement(
                            statement.file(), statement.line() + token.line() - 1, ""));
                if (!usersText.contains(name)) {
                  return value;
                }
                if (token.kind() != Token.Kind.STRING
                    && value.contains("${")
                    && !statement.startsWith("SET hivevar")) {
                  throw new WrongCallException(
                      statement.where()
                          + "the value of "
                          + name
                          + " holds '${', which stays text only inside quotes");
                }
                return !quoted
                    ? value
                    : token.kind() == Token.Kind.STRING
                        ? Hql.escape(value)
                        : value.replace("`", "``");
              }));
    }
    Matcher assignment = ASSIGNMENT.matcher(replaced);
    if (assignment.matches()) {
      boolean fromUser =
          referencesIn(statement.text()).anyMatch(usersText::contains)
              && !statement.text().matches("(?s)[^=]*=.*['\"].*");
      if (fromUser) {
        text(assignment.group(1), assignment.group(2));
      } else {
        code(assignment.group(1), assignment.group(2));
      }
    }
    return statement.withText(replaced.toString());
  }

  /** Replaces the variables in a text that is not HiveQL. */
  public String expand(String text, HqlStatement origin) {
    return replace(text, name -> valueOf(name, origin));
  }

  private static String replace(String text, UnaryOperator<String> valueOfName) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(valueOfName.apply(reference.group(1))));
  }

  private String valueOf(String name, HqlStatement origin) {
    String value = values.get(name);
    if (value == null) {
      throw new WrongCallException(
          origin.where()
              + "the variable "
              + name
              + " is not set; give it with --hivevar "
              + name
              + "=VALUE, or in a job's header");
    }
    return value;
  }

  static Stream<String> referencesIn(String text) {
    return REFERENCE.matcher(text).results().map(reference -> reference.group(1));
  }
}
