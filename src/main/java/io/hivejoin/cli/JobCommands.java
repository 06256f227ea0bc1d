package io.hivejoin.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.hivejoin.engine.Caller;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.job.AncestorsJob;
import io.hivejoin.job.DiffJob;
import io.hivejoin.job.Job;
import io.hivejoin.job.JoinJob;
import io.hivejoin.job.ScriptJob;
import io.hivejoin.job.SqlJob;
import io.hivejoin.script.JobHeader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The commands that run a job: what each takes beyond the options that all share. */
final class JobCommands {
  private static final String SIDE = "A file, a folder, a Hadoop URI or table:DB.NAME.";

  private JobCommands() {}

  /** Makes a command from a script's header. */
  static RunCommand ofScript(String name, ScriptJob job, Console console) {
    JobHeader header = job.header();
    RunCommand command = new RunCommand(name, console, header.summary(), header.description());
    for (JobHeader.Parameter parameter : header.parameters()) {
      String option = "--" + parameter.name().replace('_', '-');
      String help =
          parameter.help()
              + (parameter.defaultValue().isEmpty() ? "" : " Default: " + parameter.defaultValue());
      Consumer<String> give = value -> job.with(parameter.name(), value);
      switch (parameter.kind()) {
        case INPUT -> command.required(option, "PATH", help, give);
        case FLAG -> command.flag(option, parameter.help(), () -> give.accept("true"));
        default -> command.option(option, parameter.kind().name(), help, give);
      }
    }
    if (name.startsWith("job ")) {
      command.addKeptOption();
    }
    return command.running(() -> job, header.inputs());
  }

  static Command usersJob(Console console) {
    Command command =
        new Command(
            "job",
            console,
            "Runs a script with a header as a job. Its own options follow its name.") {
          @Override
          int run(List<String> args) throws IOException {
            if (args.isEmpty() || args.get(0).startsWith("-")) {
              return super.run(args);
            }
            return ofScript("job " + args.get(0), Job.script(Path.of(args.get(0))), console)
                .run(args.subList(1, args.size()));
          }

          @Override
          int execute() {
            throw new WrongCallException("the script comes first: job FILE.hql [its options]");
          }
        };
    command.positional(
        "FILE.hql", "1", "The script. job FILE.hql --help shows its options.", file -> {});
    return command;
  }

  static Command ancestors(Console console) {
    JobHeader header = Job.named("ancestors/ancestors").header();
    RunCommand command =
        new RunCommand("ancestors", console, header.summary(), header.description());
    AtomicReference<AncestorsJob> job = new AtomicReference<>();
    command.required(
        "--family",
        "PATH",
        header.parameters().get(0).help(),
        path -> job.set(Job.ancestors(path)));
    command.option(
        "--generations",
        "N",
        "Go back no further than this.",
        most -> requireNonNull(job.get()).generations(NumberUtils.toInt(most)));
    command.option(
        "--of", "ID", "Follow only this person.", person -> requireNonNull(job.get()).of(person));
    return command.running(() -> requireNonNull(job.get()), header.inputs());
  }

  static Command join(Console console) {
    RunCommand command =
        new RunCommand(
            "join",
            console,
            "Joins any two inputs.",
            "The result has the left columns, then the right ones without their keys.");
    List<String> sides = new ArrayList<>();
    Supplier<JoinJob> job = Suppliers.memoize(() -> Job.join(sides.get(0), sides.get(1)));
    command.positional("LEFT", "1", SIDE, sides::add);
    command.positional("RIGHT", "1", "The same.", sides::add);
    addKeyOption(command, "left=right", (left, right) -> job.get().on(left, right));
    command.option(
        "--how",
        "KIND",
        "inner (the default), left, right, full, semi or anti.",
        kind ->
            job.get()
                .how(
                    Optional.ofNullable(EnumUtils.getEnumIgnoreCase(JoinJob.How.class, kind))
                        .orElseThrow(
                            () ->
                                new WrongCallException(
                                    "--how takes inner, left, right, full, semi or anti"))));
    command.option(
        "--validate",
        "1:1|1:m|m:1",
        "Fail if a key repeats on a side marked 1.",
        relation -> job.get().validate(relation));
    command.flag(
        "--loose", "Also match keys that are near misses, as 007 and 7.", () -> job.get().loose());
    command.assignments(
        "--unmatched",
        "SIDE=FILE",
        "Write the rows of left or right that have no partner.",
        (side, file) -> job.get().unmatched(side, file));
    return command.running(job::get, List.of("left", "right"));
  }

  static Command diff(Console console) {
    RunCommand command =
        new RunCommand(
            "diff",
            console,
            "Lists what differs between two inputs.",
            "The result has one row for each added or removed record, and for each changed value. --strict fails on any difference.");
    List<String> sides = new ArrayList<>();
    Supplier<DiffJob> job = Suppliers.memoize(() -> Job.diff(sides.get(0), sides.get(1)));
    command.positional("OLD", "1", SIDE, sides::add);
    command.positional("NEW", "1", "The same.", sides::add);
    addKeyOption(command, "old=new", (older, newer) -> job.get().on(older, newer));
    command.option(
        "--tolerance",
        "NUMBER",
        "Take numbers for equal if they differ by no more than this.",
        number -> job.get().tolerance(number));
    return command.running(job::get, List.of("old", "new"));
  }

  private static void addKeyOption(Command command, String pair, BiConsumer<String, String> add) {
    command.repeatable(
        "--on",
        "KEY[=KEY]",
        "A key, by name or by position from 1: the same on both sides, or "
            + pair
            + ". Write \\= for a = in a name.",
        key -> {
          List<String> keys =
              Arrays.stream(key.split("(?<!\\\\)=", 2))
                  .map(side -> side.replace("\\=", "="))
                  .toList();
          add.accept(keys.get(0), Iterables.getLast(keys));
        });
  }

  static Command sql(Console console) {
    RunCommand command =
        new RunCommand(
            "sql",
            console,
            "Runs any HiveQL, prints the rows of each query, and accounts for each join.");
    List<Path> files = new ArrayList<>();
    Supplier<SqlJob> job = Suppliers.memoize(() -> Job.sql(files.toArray(Path[]::new)));
    command.positional(
        "FILE.hql",
        "0..*",
        "The scripts, which share one session.",
        file -> files.add(Path.of(file)));
    command.repeatable(
        "-e",
        "HIVEQL",
        "Statements to run, after any scripts.",
        text -> job.get().statements(text));
    command.repeatable(
        "--table",
        "[NAME=]PATH",
        "Make a table of a file or folder, with its header's columns.",
        value -> {
          // A folder such as dt=2024 is a path too.
          Matcher named = Pattern.compile("(?s)(\\w+)=(.+)").matcher(value);
          if (named.matches() && !Files.exists(Caller.current().resolve(Path.of(value)))) {
            job.get().table(named.group(1), named.group(2));
          } else {
            job.get().table(value);
          }
        });
    command.assignments(
        "--type",
        "TABLE.COLUMN=TYPE",
        "Set the type of a column of such a table.",
        (column, type) -> {
          if (column.indexOf('.') < 1) {
            throw new WrongCallException("--type takes TABLE.COLUMN=TYPE");
          }
          job.get()
              .type(
                  StringUtils.substringBefore(column, "."),
                  StringUtils.substringAfter(column, "."),
                  type);
        });
    command.assignments(
        "--hivevar",
        "NAME=VALUE",
        "Set a variable. Inside quotes its value stays text.",
        (name, value) -> job.get().with(name, value));
    command.assignments(
        "--hiveconf",
        "NAME=VALUE",
        "Set one of Hive's settings.",
        (name, value) -> job.get().hiveconf(name, value));
    command.addKeptOption();
    return command.running(job::get, List.of());
  }
}
