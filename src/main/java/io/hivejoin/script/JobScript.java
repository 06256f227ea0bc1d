package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A script with a header, checked against each other. */
public final class JobScript {
  /** The table over an input, with its properties as written. */
  public record InputTable(
      String input, String name, Map<String, String> properties, HqlStatement statement) {}

  private static final Pattern INPUT_TABLE =
      Pattern.compile(
          "(?i)CREATE\\s+TEMPORARY\\s+EXTERNAL\\s+TABLE\\s+\\S+\\s+\\$\\{hivevar:hj_records}\\s+LOCATION\\s+'\\$\\{hivevar:(\\w+)}'");
  private static final Pattern ALTERNATIVE =
      Pattern.compile("(?m)^\\s*--\\s*@if\\s+(\\w+)\\s+(.*)$");

  private final Script script;
  private final JobHeader header;
  private final Map<String, InputTable> tables = new LinkedHashMap<>();

  public JobScript(Script script) {
    this.script = script;
    this.header = JobHeader.of(script);
    for (String input : header.inputs()) {
      tables.put(input, tableOf(input));
    }
    HqlStatement last = script.statements().get(script.statements().size() - 1);
    if (!last.startsWith("SELECT", "WITH")) {
      throw new WrongCallException(
          last.where() + "a job ends with the SELECT that gives its result");
    }
    requireQuotedText();
  }

  private InputTable tableOf(String input) {
    for (HqlStatement statement : script.statements()) {
      Matcher table = INPUT_TABLE.matcher(statement.text());
      String name = statement.temporaryTable();
      if (name != null && table.lookingAt() && table.group(1).equals(input)) {
        return new InputTable(input, name, propertiesOf(statement), statement);
      }
    }
    throw new WrongCallException(
        script.name()
            + " declares the input "
            + input
            + " but has no statement CREATE TEMPORARY EXTERNAL TABLE name ${hivevar:hj_records} LOCATION '${hivevar:"
            + input
            + "}'");
  }

  private static Map<String, String> propertiesOf(HqlStatement statement) {
    List<Token> tokens = statement.tokens();
    Map<String, String> properties = new HashMap<>();
    for (int i = 1; i + 1 < tokens.size(); i++) {
      if (tokens.get(i).is("=")
          && tokens.get(i - 1).kind() == Token.Kind.STRING
          && tokens.get(i + 1).kind() == Token.Kind.STRING) {
        properties.put(
            Hql.unquote(tokens.get(i - 1).text()), Hql.unquote(tokens.get(i + 1).text()));
      }
    }
    return properties;
  }

  private void requireQuotedText() {
    Set<String> texts =
        header.parameters().stream()
            .filter(
                parameter ->
                    parameter.kind() == JobHeader.Kind.TEXT
                        || parameter.kind() == JobHeader.Kind.DATE)
            .map(JobHeader.Parameter::name)
            .collect(Collectors.toSet());
    for (HqlStatement statement : script.statements()) {
      statement.tokens().stream()
          .filter(token -> token.kind() == Token.Kind.VARIABLE)
          .flatMap(token -> Variables.referencesIn(token.text()))
          .filter(texts::contains)
          .findFirst()
          .ifPresent(
              name -> {
                throw new WrongCallException(
                    statement.where()
                        + "the option "
                        + name
                        + " is text, so it must stand in quotes");
              });
    }
  }

  /** Returns the name of the job: that of its file. */
  public String name() {
    return FilenameUtils.getBaseName(script.name());
  }

  public JobHeader header() {
    return header;
  }

  /** Returns the table of each input, in the header's order. */
  public List<InputTable> inputTables() {
    return List.copyOf(tables.values());
  }

  /**
   * Returns the statements. With a flag set, the query of its {@code @if} line stands for the last.
   */
  public List<HqlStatement> statements(Predicate<String> isFlagSet) {
    List<HqlStatement> statements = new ArrayList<>(script.statements());
    int last = statements.size() - 1;
    ALTERNATIVE
        .matcher(script.text())
        .results()
        .filter(line -> isFlagSet.test(line.group(1)))
        .findFirst()
        .ifPresent(
            line ->
                statements.set(
                    last,
                    statements.get(last).withText(StringUtils.stripEnd(line.group(2), "; "))));
    return statements;
  }
}
