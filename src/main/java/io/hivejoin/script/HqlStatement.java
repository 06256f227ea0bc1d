package io.hivejoin.script;

import io.hivejoin.script.query.ParsedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One statement without its comments and semicolon, where it starts, and what its comments ask. */
public record HqlStatement(String file, int line, String text, List<Directive> directives) {
  /** What a {@code SET} assigns. */
  public record Setting(String name, String value) {}

  /** Returns a statement that hivejoin makes up itself, and that has no place in a script. */
  public static HqlStatement of(String text) {
    return new HqlStatement("", 0, text, List.of());
  }

  public HqlStatement withText(String newText) {
    return new HqlStatement(file, line, newText, directives);
  }

  /** Returns its file and line, as in {@code q.hql:3}; the empty text if it has no file. */
  public String place() {
    return file.isEmpty() ? "" : file + ":" + line;
  }

  /** Returns the start of a message about this statement, as in {@code q.hql:3: }. */
  public String where() {
    return where(0);
  }

  /** Returns the start of a message about one of its later lines. */
  public String where(int linesBelow) {
    return file.isEmpty() ? "" : file + ":" + (line + linesBelow) + ": ";
  }

  /** Returns whether its first word is one of these, in any case. */
  public boolean startsWith(String... words) {
    return Arrays.stream(words)
        .anyMatch(
            word ->
                StringUtils.startsWithIgnoreCase(text, word)
                    && (text.length() == word.length()
                        || !Lexer.isWordPart(text.charAt(word.length()))));
  }

  /** Returns whether it only changes or shows the session's settings and resources. */
  public boolean isSessionCommand() {
    return startsWith("set", "reset", "add", "list");
  }

  public Optional<Setting> setting() {
    int equals = text.indexOf('=');
    return startsWith("set") && equals > 0
        ? Optional.of(
            new Setting(
                text.substring("set".length(), equals).strip(), text.substring(equals + 1).strip()))
        : Optional.empty();
  }

  /** Returns the file that a {@code source} command names. */
  public Optional<String> sourcedFile() {
    return startsWith("source")
        ? Optional.of(StringUtils.strip(text.substring("source".length()).strip(), "'\""))
        : Optional.empty();
  }

  /** Returns its words and quoted names, in lower case. */
  public Set<String> names() {
    return tokens().stream().filter(Token::isName).map(Token::name).collect(Collectors.toSet());
  }

  /** Returns it with each {@code ?} outside quotes replaced, by its number from 1. */
  public HqlStatement withParameters(IntFunction<String> literals) {
    StringBuilder filled = new StringBuilder();
    int number = 0;
    for (Token token : Lexer.tokens(file, text)) {
      filled.append(token.is("?") ? literals.apply(++number) : token.text());
    }
    return withText(filled.toString());
  }

  /** Returns it with other names in the calls of some functions, where those name no database. */
  public HqlStatement withCalls(Set<String> functions, UnaryOperator<String> renaming) {
    List<Token> all = Lexer.tokens(file, text);
    List<String> texts = new ArrayList<>(all.stream().map(Token::text).toList());
    int[] words = IntStream.range(0, all.size()).filter(at -> all.get(at).matters()).toArray();
    for (int word = 1; word + 1 < words.length; word++) {
      Token name = all.get(words[word]);
      if (name.isName()
          && functions.contains(name.name())
          && all.get(words[word + 1]).is("(")
          && Stream.of(".", "table", "view", "exists", "into", "macro")
              .noneMatch(all.get(words[word - 1])::is)) {
        texts.set(words[word], renaming.apply(name.name()));
      }
    }
    return withText(String.join("", texts));
  }

  /** Parses it, with the variables of {@code init.hql} replaced. */
  public ParsedStatement parse() {
    return ParsedStatement.of(Variables.withFormats(text));
  }

  List<Token> tokens() {
    return Lexer.tokens(file, text).stream().filter(Token::matters).toList();
  }
}
