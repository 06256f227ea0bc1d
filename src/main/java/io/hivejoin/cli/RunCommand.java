package io.hivejoin.cli;

import static java.util.Objects.requireNonNull;

import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.text.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** A command that runs one job, with the options that all jobs share. */
final class RunCommand extends HiveCommand {
  private @Nullable Supplier<Job> job;
  private List<String> inputs = List.of();
  private boolean printsRows = true;
  private boolean printsSql;

  RunCommand(String name, Console console, String... description) {
    super(name, console, description);
  }

  void addKeptOption() {
    flag(
        "--kept",
        "Run among the kept tables.",
        () -> {
          options.kept();
          useKeptTables();
        });
  }

  /**
   * Adds the shared options after the job's own. A script of {@code sql} names its inputs itself.
   */
  RunCommand running(Supplier<Job> chosen, List<String> inputNames) {
    job = chosen;
    inputs = inputNames;
    addInputOptions();
    option(
        "-o --output",
        "FILE",
        "Write the result to a file: .csv, .parquet, .orc, .xlsx, or else text with tabs.",
        file -> {
          options.output(file);
          printsRows = false;
        });
    option(
        "--into",
        "DB.TABLE",
        "Keep the result as a Hive table.",
        table -> {
          options.into(table);
          useKeptTables();
          printsRows = false;
        });
    assignments(
        "--partition",
        "COLUMN=VALUE",
        "Publish this partition of the table of --into.",
        options::partition);
    flag("--force", "Replace an existing output; never an input or a folder.", options::force);
    flag("--sort", "Sort the result by its columns.", options::sort);
    option("--report", "FILE", "Write the account as .json or .html.", options::report);
    option(
        "--expect",
        "FILE",
        "Fail unless the result has just the rows of this file.",
        options::expect);
    flag("--print-sql", "Print the HiveQL, and run nothing.", () -> printsSql = true);
    addHiveOptions();
    return this;
  }

  private void addInputOptions() {
    reading(
        "--separator", "S", "The text between fields, or blanks, or none.", ReadOptions::separator);
    reading(
        "--encoding",
        "NAME",
        "The encoding, if it is not UTF-8 and has no byte order mark.",
        ReadOptions::encoding);
    readingFlag("--header", "The files start with a header.", reading -> reading.header(true));
    readingFlag("--no-header", "The files have no header.", reading -> reading.header(false));
    reading(
        "--columns",
        "A,B",
        "The columns to take, by name or by position from 1.",
        ReadOptions::columns);
    reading(
        "--date-format",
        "PATTERN",
        "How to read dates such as 03/04/2024, as in dd/MM/yyyy.",
        ReadOptions::dateFormat);
    reading(
        "--decimal",
        "MARK",
        "What stands before a fraction: point or comma.",
        ReadOptions::decimal);
    reading(
        "--quotes",
        "WAY",
        "How values are quoted: standard, none or backslash.",
        ReadOptions::quotes);
    reading(
        "--totals",
        "WAY",
        "What becomes of a totals row at a file's end: skip or keep.",
        ReadOptions::totals);
    reading("--null", "WORD", "A word that is NULL in any column.", ReadOptions::nullWord);
    readingFlag(
        "--pad", "Fill a record that has too few fields with NULLs.", reading -> reading.pad(true));
    option(
        "--rejects",
        "FILE",
        "Go on past bad records, and write them to this file.",
        options::rejects);
    flag("--verify", "Compute the result again by another plan, and compare.", options::verify);
    flag("--strict", "Fail if a row finds no match in a join.", options::strict);
    flag("--no-account", "Do not count what each join does.", options::noAccount);
    option(
        "--mapjoin-limit",
        "SIZE",
        "Hold a hinted table in memory up to this size, as in 200m; shuffle a larger one.",
        size -> options.mapJoinLimit(Quantities.bytes(size)));
    spec.usageMessage()
        .footer(
            "",
            "A reading option applies to all inputs, or to the one that it names"
                + (inputs.isEmpty()
                    ? ", as in --header=orders."
                    : ": " + String.join(", ", inputs) + "."));
  }

  private void reading(
      String name, String label, String help, BiFunction<ReadOptions, String, ReadOptions> change) {
    repeatable(
        name,
        "[INPUT=]" + label,
        help,
        value -> {
          Matcher forOne = Pattern.compile("(?s)([a-z][a-z0-9_-]*)=(.*)").matcher(value);
          if (forOne.matches()) {
            options.read(
                forOne.group(1).replace('-', '_'),
                reading -> change.apply(reading, forOne.group(2)));
          } else {
            options.read(reading -> change.apply(reading, value));
          }
        });
  }

  /**
   * The next word belongs to the option only if it names an input: it may as well be a file to
   * join.
   */
  private void readingFlag(String name, String help, UnaryOperator<ReadOptions> change) {
    add(
        OptionSpec.builder(name)
            .paramLabel("INPUT")
            .arity("0..1")
            .type(String[].class)
            .preprocessor(
                (words, command, option, info) -> {
                  boolean attached = "=".equals(info.get("separator"));
                  if (!attached && (words.isEmpty() || !inputs.contains(words.peek()))) {
                    words.push("all inputs");
                  }
                  return false;
                }),
        help,
        input -> {
          if (input.equals("all inputs")) {
            options.read(change);
          } else {
            options.read(input, change);
          }
        });
  }

  @Override
  int execute() throws IOException {
    Job chosen = requireNonNull(job).get();
    if (spec.args().stream()
        .flatMap(argument -> argument.originalStringValues().stream())
        .anyMatch(value -> value.matches("(\\w+=)?table:.*"))) {
      useKeptTables();
    }
    if (printsSql) {
      console.print(Hivejoin.sqlOf(chosen, options));
    } else {
      try (Hivejoin hive = connect()) {
        runAndShow(hive, chosen, printsRows);
      }
    }
    return 0;
  }
}
