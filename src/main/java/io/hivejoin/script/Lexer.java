package io.hivejoin.script;

import io.hivejoin.error.RunFailedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Cuts HiveQL into tokens. Hive has no splitter to call, and its comment remover misreads literals.
 */
final class Lexer {
  // Hive hands these commands on as plain text: a path may hold /* and a value an apostrophe.
  private static final Set<String> PLAIN_COMMANDS =
      Set.of("set", "reset", "add", "dfs", "list", "source");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}$\\s;]+}");

  private final String file;
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int line = 1;
  private boolean statementStarted;
  private boolean plainCommand;

  private Lexer(String file, String text) {
    this.file = file;
    this.text = text;
  }

  static List<Token> tokens(String file, String text) {
    Lexer lexer = new Lexer(file, text);
    while (lexer.at < text.length()) {
      lexer.next();
    }
    return lexer.tokens;
  }

  private void next() {
    char first = text.charAt(at);
    if (Character.isWhitespace(first)) {
      add(Token.Kind.SPACE, endOf(Character::isWhitespace));
    } else if (text.startsWith("--", at) && (!plainCommand || text.startsWith(" -- ", at - 1))) {
      add(Token.Kind.COMMENT, endOf(next -> next != '\n'));
    } else if (text.startsWith("/*", at) && !plainCommand) {
      int close = text.indexOf("*/", at + 2);
      add(
          text.startsWith("/*+", at) ? Token.Kind.HINT : Token.Kind.COMMENT,
          requireClosed(close < 0 ? -1 : close + 2, "comment"));
    } else if (first == '\'' || first == '"' || first == '`') {
      addQuoted(first);
    } else if (isWordPart(first)) {
      add(Token.Kind.WORD, endOf(Lexer::isWordPart));
    } else {
      Matcher variable = VARIABLE.matcher(text).region(at, text.length());
      boolean found = variable.lookingAt();
      add(found ? Token.Kind.VARIABLE : Token.Kind.SYMBOL, found ? variable.end() : at + 1);
    }
  }

  private void addQuoted(char quote) {
    int end = -1;
    for (int i = at + 1;
        end < 0 && i < text.length() && !(plainCommand && text.charAt(i) == '\n');
        i++) {
      if (text.charAt(i) == quote) {
        end = i + 1;
      } else if (text.charAt(i) == '\\' && quote != '`') {
        i++;
      }
    }
    if (end < 0 && plainCommand) {
      add(Token.Kind.SYMBOL, at + 1);
    } else {
      add(
          quote == '`' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING,
          requireClosed(end, "quote " + quote));
    }
  }

  private int requireClosed(int end, String what) {
    if (end < 0) {
      throw new RunFailedException(
          file + ":" + line + ": the " + what + " that opens here is never closed");
    }
    return end;
  }

  private int endOf(IntPredicate continues) {
    int end = at + 1;
    while (end < text.length() && continues.test(text.charAt(end))) {
      end++;
    }
    return end;
  }

  static boolean isWordPart(int next) {
    return Character.isLetterOrDigit(next) || next == '_';
  }

  private void add(Token.Kind kind, int end) {
    Token token = new Token(kind, text.substring(at, end), line);
    tokens.add(token);
    line += StringUtils.countMatches(token.text(), '\n');
    at = end;
    if (token.is(";")) {
      statementStarted = false;
      plainCommand = false;
    } else if (token.matters() && !statementStarted) {
      statementStarted = true;
      plainCommand = kind == Token.Kind.WORD && PLAIN_COMMANDS.contains(token.name());
    }
  }
}
