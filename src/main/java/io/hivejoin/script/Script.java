package io.hivejoin.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** A HiveQL file: its text and its statements. */
public record Script(String name, String text, List<HqlStatement> statements) {
  public static Script parse(String name, String typed) {
    String text = StringUtils.removeStart(typed, "\uFEFF").replaceAll("\r\n?", "\n");
    List<HqlStatement> statements = new ArrayList<>();
    StringBuilder statement = new StringBuilder();
    List<Directive> directives = new ArrayList<>();
    int line = 0;
    for (Token token : Lexer.tokens(name, text)) {
      if (token.kind() == Token.Kind.COMMENT) {
        Directive.in(token.text(), name.isEmpty() ? "" : name + ":" + token.line() + ": ")
            .ifPresent(directives::add);
      }
      if (token.is(";")) {
        finish(name, line, statement, directives, statements);
      } else if (token.matters() || !statement.isEmpty()) {
        line = statement.isEmpty() ? token.line() : line;
        statement.append(token.withoutComment());
      }
    }
    finish(name, line, statement, directives, statements);
    if (!directives.isEmpty()) {
      throw new WrongCallException(
          name + ": a check stands above its statement, and none follows the last one");
    }
    return new Script(name, text, List.copyOf(statements));
  }

  private static void finish(
      String name,
      int line,
      StringBuilder text,
      List<Directive> directives,
      List<HqlStatement> statements) {
    if (!text.isEmpty()) {
      statements.add(
          new HqlStatement(name, line, text.toString().strip(), List.copyOf(directives)));
      directives.clear();
    }
    text.setLength(0);
  }

  public static Script read(Path path, String file) {
    return parse(file, textOf(path, file));
  }

  /** Takes a script's path, and its name for messages. */
  public static String textOf(Path path, String file) {
    try {
      return Files.readString(path);
    } catch (NoSuchFileException e) {
      throw new BadInputException(file + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + ": a script must be saved as UTF-8", e);
    } catch (IOException e) {
      throw new BadInputException(file + ": cannot be read: " + e.getMessage(), e);
    }
  }

  /** Returns one of the scripts of {@code hql/}, which are packed into the jar. */
  public static Script builtIn(String name) {
    try {
      return parse(
          name + ".hql",
          IOUtils.resourceToString(
              "io/hivejoin/hql/" + name + ".hql", UTF_8, Script.class.getClassLoader()));
    } catch (IOException e) {
      throw new WrongCallException("there is no built-in job '" + name + "'", e);
    }
  }
}
