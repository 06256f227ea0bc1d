package io.hivejoin.cli;

import io.hivejoin.error.WrongCallException;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One command: its options, each with what it does to the command's state, and its action. */
abstract class Command {
  final CommandSpec spec = CommandSpec.create();
  final Console console;
  private final Map<CommandLine.Model.ArgSpec, Consumer<String>> effects = new LinkedHashMap<>();

  Command(String name, Console console, String... description) {
    this.console = console;
    spec.name("run.sh " + name)
        .usageMessage()
        .width(100)
        .sortOptions(false)
        .abbreviateSynopsis(true)
        .description(
            Arrays.stream(description)
                .filter(line -> !line.isEmpty())
                .map(Command::plain)
                .toArray(String[]::new));
  }

  /** Does the work, once all options have had their effect, and returns the exit status. */
  abstract int execute() throws IOException;

  int run(List<String> args) throws IOException {
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    CommandLine line =
        new CommandLine(spec)
            .setExpandAtFiles(false)
            .setPosixClusteredShortOptionsAllowed(false)
            .setInterpolateVariables(false);
    try {
      if (line.parseArgs(args.toArray(String[]::new)).isUsageHelpRequested()) {
        console.print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
        return 0;
      }
    } catch (CommandLine.ParameterException e) {
      throw new WrongCallException(e.getMessage() + "\nSee " + spec.name() + " --help", e);
    }
    effects.forEach((argument, effect) -> argument.originalStringValues().forEach(effect));
    return execute();
  }

  final void flag(String name, String help, Runnable effect) {
    add(OptionSpec.builder(name).type(boolean.class).arity("0"), help, value -> effect.run());
  }

  final void option(String names, String label, String help, Consumer<String> effect) {
    add(valued(names, label), help, effect);
  }

  final void required(String names, String label, String help, Consumer<String> effect) {
    add(valued(names, label).required(true), help, effect);
  }

  final void repeatable(String names, String label, String help, Consumer<String> effect) {
    add(valued(names, label).type(String[].class), help, effect);
  }

  /** Adds an option that may be repeated, and whose value has a name before its first {@code =}. */
  final void assignments(
      String name, String label, String help, BiConsumer<String, String> effect) {
    repeatable(
        name,
        label,
        help,
        assignment -> {
          if (assignment.indexOf('=') < 1) {
            throw new WrongCallException(name + " takes " + label);
          }
          effect.accept(
              StringUtils.substringBefore(assignment, "="),
              StringUtils.substringAfter(assignment, "="));
        });
  }

  /** Takes names with a space between them. A label with FILE or PATH in it completes as a path. */
  private static OptionSpec.Builder valued(String names, String label) {
    return OptionSpec.builder(names.split(" ", -1))
        .paramLabel(label)
        .arity("1")
        .type(label.matches(".*(FILE|PATH).*") ? File.class : String.class);
  }

  final void add(OptionSpec.Builder builder, String help, Consumer<String> effect) {
    OptionSpec option = builder.description(plain(help)).build();
    if (spec.findOption(option.longestName()) != null) {
      throw new WrongCallException(
          "a job cannot declare " + option.longestName() + ": every job has that option");
    }
    spec.addOption(option);
    effects.put(option, effect);
  }

  final void positional(String label, String arity, String help, Consumer<String> effect) {
    boolean many = arity.endsWith("*");
    PositionalParamSpec parameter =
        PositionalParamSpec.builder()
            .paramLabel(label)
            .arity(arity)
            .required(!arity.startsWith("0"))
            .index(spec.positionalParameters().size() + (many ? "..*" : ""))
            .type(many ? File[].class : File.class)
            .description(plain(help))
            .build();
    spec.addPositional(parameter);
    effects.put(parameter, effect);
  }

  /** Help is a format string to picocli. */
  private static String plain(String help) {
    return help.replace("%", "%%");
  }
}
