package io.hivejoin.script;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One statement without its comments and semicolon, and where it starts. */
public record HqlStatement(String file, int line, String text) {
  private static final Pattern CREATES_TEMPORARY_TABLE =
      Pattern.compile(
          "(?i)CREATE\\s+TEMPORARY\\s+(?:EXTERNAL\\s+)?TABLE\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?`?(\\w+)`?(?![.\\w`])");

  private static final Pattern WHOLE_TABLE = Pattern.compile("(?i)SELECT\\s+\\*\\s+FROM\\s+(\\w+)");

  /** Returns a statement that hivejoin makes up itself, and that has no place in a script. */
  public static HqlStatement of(String text) {
    return new HqlStatement("", 0, text);
  }

  public HqlStatement withText(String newText) {
    return new HqlStatement(file, line, newText);
  }

  /** Returns the start of a message about this statement, as in {@code q.hql:3: }. */
  public String where() {
    return file.isEmpty() ? "" : file + ":" + line + ": ";
  }

  /** Returns whether the statement starts with one of the keywords, in any case. */
  public boolean startsWith(String... keywords) {
    return Pattern.compile("(?i)(" + String.join("|", keywords).replace(" ", "\\s+") + ")\\b")
        .matcher(text)
        .lookingAt();
  }

  /**
   * Returns the name of the temporary table that this statement creates, in lower case, or null.
   */
  public @Nullable String temporaryTable() {
    Matcher table = CREATES_TEMPORARY_TABLE.matcher(text);
    return table.lookingAt() ? table.group(1).toLowerCase(Locale.ROOT) : null;
  }

  /** Returns the table, in lower case, of which this statement just selects all, or null. */
  public @Nullable String wholeTable() {
    Matcher table = WHOLE_TABLE.matcher(text);
    return table.matches() ? table.group(1).toLowerCase(Locale.ROOT) : null;
  }

  List<Token> tokens() {
    return Lexer.tokens(file, text).stream().filter(Token::matters).toList();
  }
}
