package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Replaces a script's variables before Hive sees them. Hive would paste values in as they are,
 * inside quotes too, and then replace again; here a user's value inside quotes stays text.
 */
public final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(?:hivevar:)?([^}$\\s:;]+)}");
  private static final Pattern NESTED_REFERENCE =
      Pattern.compile("(\\$\\{[^}$\\s]*)" + REFERENCE.pattern());
  private static final Pattern ANY_REFERENCE = Pattern.compile("\\$\\{([^}$\\s]+)}");
  private static final String PREFIX = "hivevar:";
  // As many times as Hive replaces variables that hold variables.
  private static final int MOST_ROUNDS = 40;
  private static final Map<String, String> FORMATS =
      Script.builtIn("init").statements().stream()
          .flatMap(statement -> statement.setting().stream())
          .filter(setting -> setting.name().startsWith(PREFIX))
          .collect(
              Collectors.toUnmodifiableMap(
                  setting -> "${" + setting.name() + "}", HqlStatement.Setting::value));

  private final Map<String, String> values = new HashMap<>();
  private final Set<String> usersText = new HashSet<>();

  /**
   * Starts with the variables of {@code init.hql}, which stand for themselves until a statement is
   * parsed.
   */
  public Variables() {
    FORMATS
        .keySet()
        .forEach(reference -> referencesIn(reference).forEach(name -> values.put(name, reference)));
  }

  public Variables copy() {
    Variables copy = new Variables();
    copy.values.putAll(values);
    copy.usersText.addAll(usersText);
    return copy;
  }

  /** Returns a text with the table formats of {@code init.hql} in place of their variables. */
  public static String withFormats(String text) {
    String replaced = text;
    for (Map.Entry<String, String> format : FORMATS.entrySet()) {
      replaced = replaced.replace(format.getKey(), format.getValue());
    }
    return replaced;
  }

  /** Undoes {@link #withFormats}, for a reader. */
  public static String withoutFormats(String text) {
    String replaced = text;
    // The longer formats hold parts of the shorter ones.
    for (Map.Entry<String, String> format :
        FORMATS.entrySet().stream()
            .sorted(Comparator.comparingInt(entry -> -entry.getValue().length()))
            .toList()) {
      replaced = replaced.replace(format.getValue(), format.getKey());
    }
    return replaced;
  }

  /**
   * Replaces variables as Hive does: again and again, as plain text, and leaving those that are not
   * set. A name comes with its namespace, as in {@code env:HOME}.
   */
  public static String replaceAsHiveDoes(String text, Function<String, Optional<String>> valueOf) {
    String replaced = text;
    String before = "";
    for (int round = 0; round < MOST_ROUNDS && !replaced.equals(before); round++) {
      before = replaced;
      replaced =
          ANY_REFERENCE
              .matcher(before)
              .replaceAll(
                  reference ->
                      Matcher.quoteReplacement(
                          valueOf
                              .apply(
                                  (reference.group(1).contains(":") ? "" : PREFIX)
                                      + reference.group(1))
                              .orElse(reference.group())));
    }
    return replaced;
  }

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

  /** Returns the statement to run, and takes note of a variable that it sets. */
  public HqlStatement apply(HqlStatement statement) {
    StringBuilder replaced = new StringBuilder();
    boolean assigns = assignment(statement).isPresent();
    for (Token token : Lexer.tokens(statement.file(), withPlainNames(statement))) {
      boolean quoted = token.kind() == Token.Kind.STRING || token.kind() == Token.Kind.QUOTED_NAME;
      replaced.append(
          replace(
              token.text(),
              name -> {
                String value = valueOf(name, statement.where(token.line() - 1));
                if (!usersText.contains(name)) {
                  return value;
                }
                if (token.kind() != Token.Kind.STRING && value.contains("${") && !assigns) {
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
    HqlStatement applied = statement.withText(replaced.toString());
    boolean fromUser =
        referencesIn(statement.text()).anyMatch(usersText::contains)
            && StringUtils.containsNone(statement.text(), "'\"");
    assignment(applied)
        .ifPresent(
            setting -> {
              String name = setting.name().substring(PREFIX.length());
              if (fromUser) {
                text(name, setting.value());
              } else {
                code(name, setting.value());
              }
            });
    return applied;
  }

  /** Replaces the variables inside the names of others, as in <code>${table_${stage}}</code>. */
  private String withPlainNames(HqlStatement statement) {
    String replaced = statement.text();
    for (String before = ""; !replaced.equals(before); ) {
      before = replaced;
      replaced =
          NESTED_REFERENCE
              .matcher(before)
              .replaceAll(
                  nested -> {
                    String part = valueOf(nested.group(2), statement.where());
                    return Matcher.quoteReplacement(
                        part.matches("[\\w.-]*") ? nested.group(1) + part : nested.group());
                  });
    }
    return replaced;
  }

  /** Returns the value of a variable, if it is set. */
  public Optional<String> find(String name) {
    return Optional.ofNullable(values.get(StringUtils.removeStart(name, PREFIX)));
  }

  private static Optional<HqlStatement.Setting> assignment(HqlStatement statement) {
    return statement
        .setting()
        .filter(setting -> StringUtils.startsWithIgnoreCase(setting.name(), PREFIX));
  }

  /** Replaces the variables in a text that is not HiveQL. */
  public String expand(String text, HqlStatement origin) {
    return replace(text, name -> valueOf(name, origin.where()));
  }

  private static String replace(String text, UnaryOperator<String> valueOfName) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(valueOfName.apply(reference.group(1))));
  }

  private String valueOf(String name, String where) {
    String value = values.get(name);
    if (value == null) {
      throw new WrongCallException(
          where
              + "the variable "
              + name
              + " is not set; give it with --hivevar "
              + name
              + "=VALUE, or in a job's header. For the text itself, write $\\{"
              + name
              + "}");
    }
    return value;
  }

  static Stream<String> referencesIn(String text) {
    return REFERENCE.matcher(text).results().map(reference -> reference.group(1));
  }
}
