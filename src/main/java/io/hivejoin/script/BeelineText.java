package io.hivejoin.script;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import io.hivejoin.error.RunFailedException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Turns a script into lines that Beeline cuts where {@link Lexer} does. Beeline's own splitter
 * cannot be replaced, so each character that it would look at is masked until it reaches the
 * driver.
 */
public final class BeelineText extends AbstractIterator<String> {
  /** Starts the command that stands for {@code source}, which has yet another splitter. */
  public static final String SOURCE = "!source ";

  // The masks are the code points that Unicode keeps for use inside a program.
  private static final char FIRST_MASK = '\uFDD0';
  private static final char AS_IT_IS = '\uFDEF';
  private static final String MASKED = "'\";-#\\\t\n";

  private final Iterator<String> lines;

  /** Takes a line only when it needs one, as a user may not have typed the next. */
  public BeelineText(Iterator<String> lines) {
    this.lines = lines;
  }

  /** Returns a command to Beeline, or the statements up to a line that ends one. */
  @Override
  protected @Nullable String computeNext() {
    StringBuilder text = new StringBuilder();
    while (lines.hasNext()) {
      String line = StringUtils.removeStart(lines.next(), text.isEmpty() ? "\uFEFF" : "");
      String start = line.strip();
      if (start.startsWith("#") && tokensOf(text).isPresent()) {
        continue;
      }
      if (isCommand(start) && tokensOf(text).filter(BeelineText::isOnlyRemarks).isPresent()) {
        return line;
      }
      text.append(line).append('\n');
      Optional<List<Token>> whole =
          line.contains(";") ? tokensOf(text).filter(BeelineText::isWhole) : Optional.empty();
      if (whole.isPresent()) {
        return masked(whole.get());
      }
    }
    // The driver says what is left open.
    return text.isEmpty()
        ? endOfData()
        : tokensOf(text).map(BeelineText::masked).orElseGet(() -> mask(text.toString()) + ";");
  }

  private static boolean isCommand(String line) {
    return line.startsWith("!") || StringUtils.equalsAnyIgnoreCase(line, "?", "help");
  }

  /** Returns nothing while a quote or a comment is open. */
  private static Optional<List<Token>> tokensOf(CharSequence text) {
    try {
      return Optional.of(Lexer.tokens("", text.toString()));
    } catch (RunFailedException open) {
      return Optional.empty();
    }
  }

  private static boolean isKept(Token token) {
    return token.matters() || (token.kind() == Token.Kind.COMMENT && Directive.isOne(token.text()));
  }

  private static boolean isOnlyRemarks(List<Token> tokens) {
    return tokens.stream().noneMatch(Token::matters);
  }

  private static boolean isWhole(List<Token> tokens) {
    Token last = Iterables.getLast(Iterables.filter(tokens, BeelineText::isKept), null);
    return last != null && last.is(";");
  }

  private static String masked(List<Token> tokens) {
    List<String> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    for (Token token : Iterables.concat(tokens, List.of(new Token(Token.Kind.SYMBOL, ";", 0)))) {
      if (!token.is(";")) {
        statement.append(isKept(token) ? token.text() : token.withoutComment());
        continue;
      }
      HqlStatement whole = HqlStatement.of(statement.toString().strip());
      if (!whole.text().isEmpty()) {
        statements.add(mask(whole.sourcedFile().map(SOURCE::concat).orElse(whole.text())) + ";");
      }
      statement.setLength(0);
    }
    // Beeline takes a line that starts with ! for one command.
    String line = String.join(" ", statements);
    return line.startsWith("!") ? "; " + line : line;
  }

  private static String mask(String text) {
    StringBuilder masked = new StringBuilder();
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next >= FIRST_MASK && next <= AS_IT_IS) {
        masked.append(AS_IT_IS);
      }
      int place = MASKED.indexOf(next);
      masked.append(place < 0 ? next : (char) (FIRST_MASK + place));
    }
    return masked.toString();
  }

  /** Returns the text that the user wrote. */
  public static String unmask(String masked) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < masked.length(); at++) {
      char next = masked.charAt(at);
      int place = next - FIRST_MASK;
      if (next == AS_IT_IS && at + 1 < masked.length()) {
        text.append(masked.charAt(++at));
      } else {
        text.append(place >= 0 && place < MASKED.length() ? MASKED.charAt(place) : next);
      }
    }
    return text.toString();
  }
}
