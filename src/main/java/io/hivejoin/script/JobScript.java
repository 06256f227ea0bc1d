package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** A script with a header, checked against each other. */
public final class JobScript {
  /** The table over an input, with its variables as written. */
  public record InputTable(String input, TableDefinition definition, HqlStatement statement) {}

  /** The table of the last query's rows, which the query of an {@code @if} line may read. */
  private static final TableName RESULT = TableName.of("hj_result");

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
      Optional<TableDefinition> table =
          statement.startsWith("CREATE") ? statement.parse().definition() : Optional.empty();
      if (table
          .filter(TableDefinition::isTemporary)
          .filter(TextTables::isOne)
          .flatMap(TableDefinition::location)
          .filter(location -> location.value().equals("${hivevar:" + input + "}"))
          .isPresent()) {
        return new InputTable(input, table.get(), statement);
      }
    }
    throw new WrongCallException(
        script.name()
            + " declares the input "
            + input
            + " but has no statement CREATE TEMPORARY EXTERNAL TABLE name (columns) ${hivevar:hj_text} LOCATION '${hivevar:"
            + input
            + "}'");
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
    ALTERNATIVE
        .matcher(script.text())
        .results()
        .filter(line -> isFlagSet.test(line.group(1)))
        .findFirst()
        .ifPresent(
            line -> {
              HqlStatement last = statements.remove(statements.size() - 1);
              HqlStatement query =
                  new HqlStatement(
                      last.file(),
                      last.line(),
                      StringUtils.stripEnd(line.group(2), "; "),
                      List.of());
              if (query.names().contains(RESULT.name())) {
                statements.add(
                    last.withText(
                        "CREATE TEMPORARY TABLE "
                            + RESULT
                            + " ${hivevar:hj_rows} AS "
                            + last.text()));
              }
              statements.add(query);
            });
    return statements;
  }
}
