package io.hivejoin.cli;

import com.google.common.base.Throwables;
import io.hivejoin.engine.Caller;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.job.FailedChecks;
import io.hivejoin.job.Job;
import io.hivejoin.report.TextReport;
import io.hivejoin.text.Excerpt;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hive.common.util.HiveVersionInfo;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Chooses the command, and turns its failure into a message and an exit status. */
final class Cli {
  private static final int CLOSED_PIPE = 141;
  private static final List<String> SCRIPT_JOBS =
      List.of("logins", "grandparents", "teachers", "scores");

  private final Console console;
  private final Map<String, Supplier<Command>> commands = new LinkedHashMap<>();

  Cli(Console console) {
    this.console = console;
    SCRIPT_JOBS.forEach(
        name -> commands.put(name, () -> JobCommands.ofScript(name, Job.named(name), console)));
    commands.put("ancestors", () -> JobCommands.ancestors(console));
    commands.put("join", () -> JobCommands.join(console));
    commands.put("diff", () -> JobCommands.diff(console));
    commands.put("job", () -> JobCommands.usersJob(console));
    commands.put("sql", () -> JobCommands.sql(console));
    commands.put("test", () -> new TestCommand(console));
    commands.put("samples", () -> new SamplesCommand(console));
    commands.put("beeline", () -> new BeelineCommand(console));
    commands.put("server", () -> new ServerCommand(console));
    commands.put("java", () -> new JavaCommand(console));
  }

  int run(String... args) {
    List<String> words = List.of(args);
    try {
      return dispatch(words);
    } catch (HivejoinException e) {
      if (e instanceof FailedChecks failed && !words.contains("--quiet")) {
        console.err().print(TextReport.of(failed.account()));
      }
      return fail(e, String.valueOf(e.getMessage()), e.exitStatus(), words);
    } catch (IOException e) {
      // The reader has seen enough, as head has. A shell reports that of any program by this
      // status.
      return "Broken pipe".equals(e.getMessage())
          ? CLOSED_PIPE
          : fail(e, "the result cannot be written: " + Failures.reason(e), 4, words);
    } catch (RuntimeException | Error e) {
      return fail(e, "internal error: " + e + "; --verbose shows where", 4, words);
    }
  }

  private int fail(Throwable failure, String message, int status, List<String> words) {
    String trace =
        words.contains("--verbose") ? "\n" + Throwables.getStackTraceAsString(failure) : "";
    // A wrong call is echoed, and a URL may stand anywhere in it.
    console
        .err()
        .println(
            RemoteHive.withoutSecrets(
                "hivejoin: " + message + trace,
                String.join(";", words) + ";" + Caller.current().url()));
    return status;
  }

  private int dispatch(List<String> words) throws IOException {
    String first = words.isEmpty() ? "" : words.get(0);
    Supplier<Command> command = commands.get(first);
    if (command != null) {
      return command.get().run(words.subList(1, words.size()));
    }
    switch (first) {
      case "--help", "-h", "help" ->
          console.print(overview().getUsageMessage(CommandLine.Help.Ansi.OFF));
      case "--version", "-V" ->
          console.print(
              "hivejoin "
                  + Cli.class.getPackage().getImplementationVersion()
                  + " (Hive "
                  + HiveVersionInfo.getVersion()
                  + ")\n");
      case "completion" -> console.print(AutoComplete.bash("run.sh", overview()));
      default -> {
        if (first.isEmpty() || first.startsWith("-")) {
          return new SamplesCommand(console).run(words);
        }
        throw new WrongCallException(
            "there is no command '"
                + Excerpt.of(first)
                + "'; the commands are "
                + String.join(", ", commands.keySet()));
      }
    }
    return 0;
  }

  private CommandLine overview() {
    CommandSpec spec = CommandSpec.create().name("run.sh").mixinStandardHelpOptions(true);
    spec.usageMessage()
        .width(100)
        .description(
            "Joins text files on Apache Hive and shows that the result is right.",
            "Without a command, runs the samples.")
        .footer(
            "",
            "run.sh COMMAND --help shows a command's options.",
            "Exit status: 0 done, 1 a check failed, 2 wrong call, 3 bad input, 4 Hive or writing failed.");
    commands.forEach((name, command) -> spec.addSubcommand(name, command.get().spec));
    CommandSpec completion = CommandSpec.create();
    completion.usageMessage().description("Prints a completion script for bash and zsh.");
    return new CommandLine(spec.addSubcommand("completion", completion));
  }
}
