package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.TableDeclaration;
import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.Pedigree;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.GuessedHeaders;
import io.hivejoin.run.input.Input;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.JobScript;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.text.Dates;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.layout.JobColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A job that is one script, with the inputs and options that its header declares. */
public final class ScriptJob extends Job {
  private final JobScript script;
  private final List<String> scriptFiles;
  private final Map<String, String> values = new HashMap<>();

  ScriptJob(JobScript script, List<String> scriptFiles) {
    this.script = script;
    this.scriptFiles = scriptFiles;
  }

  public JobHeader header() {
    return script.header();
  }

  /** Gives an input its path, or an option its value; a flag's is {@code true} or {@code false}. */
  public ScriptJob with(String name, String value) {
    JobHeader.Parameter parameter =
        header().parameters().stream()
            .filter(declared -> declared.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    new WrongCallException(
                        script.name() + " has no input or option '" + name + "'"));
    values.put(name, checked(parameter, value));
    return this;
  }

  private static String checked(JobHeader.Parameter parameter, String value) {
    String given = "--" + parameter.name() + ": '" + Excerpt.of(value) + "' is not ";
    return switch (parameter.kind()) {
      case INPUT, TEXT -> value;
      case DATE ->
          Optional.ofNullable(new Dates("").parse(value))
              .orElseThrow(
                  () ->
                      new WrongCallException(
                          given + "a date that can mean only one day; write it as in 2024-03-31"))
              .toString();
      case INTEGER ->
          Optional.of(value)
              .filter(text -> text.matches("-?[0-9]{1,18}"))
              .orElseThrow(() -> new WrongCallException(given + "a whole number"));
      case FLAG ->
          Optional.of(value)
              .filter(text -> text.matches("true|false"))
              .orElseThrow(() -> new WrongCallException(given + "true or false"));
    };
  }

  @Override
  Program bind(Binder binder) {
    List<HqlStatement> statements =
        new ArrayList<>(scriptFiles.isEmpty() ? List.of(Program.WITHOUT_OPTIMIZER) : List.of());
    statements.addAll(script.statements(flag -> "true".equals(values.get(flag))));
    boolean pedigree = readsPedigree(binder);
    return bind(
        binder, pedigree, budget -> pedigree ? Pedigree.feeding(script, statements) : statements);
  }

  JobScript script() {
    return script;
  }

  /** Only the built-in jobs over a family can. */
  boolean readsPedigree(Binder binder) {
    String family = values.get(Pedigree.INPUT);
    return scriptFiles.isEmpty() && family != null && Pedigree.isAt(family, script, binder);
  }

  /** Binds the inputs of this script, for a body that runs it and may run more. */
  Program bind(Binder binder, boolean pedigree, Program.Body body) {
    scriptFiles.forEach(binder::list);
    Map<String, String> given = Map.copyOf(values);
    binder.requireAmong(header().inputs());
    Variables trial = variables(given);
    List<HqlStatement> applied =
        script.statements(flag -> false).stream().map(trial::apply).toList();
    if (given.containsKey("from")
        && given.containsKey("to")
        && isDate("from")
        && isDate("to")
        && given.get("from").compareTo(given.get("to")) > 0) {
      throw new WrongCallException(
          "--from " + given.get("from") + " is after --to " + given.get("to"));
    }

    List<Input> inputs = new ArrayList<>();
    GuessedHeaders guesses = new GuessedHeaders();
    Map<String, NearMisses.Lookup> lookups = new HashMap<>();
    for (JobScript.InputTable table : (pedigree ? Pedigree.script() : script).inputTables()) {
      String path = given.get(table.input());
      if (path == null) {
        throw new WrongCallException("the input --" + table.input() + " is missing");
      }
      TableDeclaration declaration =
          Binder.declarationOf(table.definition(), text -> trial.expand(text, table.statement()));
      Input input =
          binder.bind(
              table.input(),
              path,
              table.definition().name().name(),
              declaration.finder(table.input(), binder.reading(table.input())));
      inputs.add(input);
      guesses.add(input, declaration.columns());
      header().steps().stream()
          .filter(step -> step.lookup().equals(table.input()))
          .forEach(
              step ->
                  lookups.put(
                      step.name(),
                      new NearMisses.Lookup(input, keysOf(step, table.definition(), declaration))));
    }
    header().steps().stream()
        .filter(step -> step.isJoin() && !lookups.containsKey(step.name()))
        .forEach(this::refuseKeys);
    guesses.refuseMatches(binder.conf);
    return new Program(
        script.name(),
        true,
        Program.catalogFor(applied),
        inputs,
        List.of(),
        header().steps(),
        lookups,
        variables(given),
        body);
  }

  private boolean isDate(String name) {
    return header().parameters().stream()
        .anyMatch(
            parameter -> parameter.name().equals(name) && parameter.kind() == JobHeader.Kind.DATE);
  }

  private Variables variables(Map<String, String> given) {
    Variables variables = new Variables();
    for (JobHeader.Parameter parameter : header().parameters()) {
      String value = given.getOrDefault(parameter.name(), parameter.defaultValue());
      variables.text(
          parameter.name(),
          value.isEmpty() && parameter.kind() == JobHeader.Kind.INTEGER ? "NULL" : value);
    }
    return variables;
  }

  /** Returns the expressions of the keys of a join's lookup. */
  private List<String> keysOf(
      JobHeader.Step step, TableDefinition table, TableDeclaration declaration) {
    List<String> columns = declaration.columns().stream().map(JobColumn::name).toList();
    if (!columns.containsAll(step.lookupKeys())) {
      refuseKeys(step);
    }
    return step.lookupKeys().stream()
        .map(
            key ->
                TextTables.hasColumns(table)
                    ? "CAST(" + Hql.name(key) + " AS STRING)"
                    : "hj_field(record, layout, " + (columns.indexOf(key) + 1) + ")")
        .toList();
  }

  private void refuseKeys(JobHeader.Step step) {
    throw new WrongCallException(
        script.name()
            + ": @join "
            + step.name()
            + " names a key that is not a column of an input "
            + step.lookup());
  }
}
