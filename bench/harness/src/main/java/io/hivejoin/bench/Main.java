package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.contender.Contenders;
import io.hivejoin.bench.data.DataCache;
import io.hivejoin.bench.data.Workload;
import io.hivejoin.bench.measure.Runner;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The benchmark's command line. */
@Command(
    name = "bench/run.sh",
    sortOptions = false,
    description = "Times hivejoin and its peers on the same data, and prints Markdown tables.")
public final class Main implements Callable<Integer> {
  private static final Path BENCH =
      Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();

  @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Default: all.")
  private List<String> workloadNames = new ArrayList<>();

  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      description = "Default: each workload's own.")
  private List<String> contenderNames = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Turns of each contender. Default: ${DEFAULT-VALUE}.")
  private int runs = 1;

  @Option(
      names = "--scale",
      paramLabel = "FACTOR",
      description = "Multiplies the rows of the large inputs. Default: ${DEFAULT-VALUE}.")
  private double scale = 1;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keeps the data. Default: bench/target/data.")
  private Path dataFolder = BENCH.resolve("target/data");

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "A longer run fails. Default: ${DEFAULT-VALUE}.")
  private long timeoutSeconds = 1800;

  @Option(
      names = "--launcher",
      paramLabel = "FILE",
      description = "The run.sh to time. Default: this checkout's.")
  private Path launcher = BENCH.resolveSibling("run.sh");

  @Option(names = "--generate-only", description = "Makes the missing data and times nothing.")
  private boolean generateOnly;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] arguments) {
    Main main = new Main();
    CommandLine commandLine = new CommandLine(main);
    commandLine
        .getCommandSpec()
        .usageMessage()
        .footer(
            "%nWorkloads: " + names(Workload.ALL, Workload::name),
            "%nContenders: " + names(Contenders.all(BENCH, main.launcher), Contender::name));
    System.exit(Interruption.cleanlyStoppable(() -> commandLine.execute(arguments)));
  }

  @Override
  public Integer call() throws IOException {
    if (runs < 1 || timeoutSeconds < 1 || !Double.isFinite(scale) || scale <= 0) {
      throw wrongCall("--runs, --scale and --timeout must be above 0");
    }
    List<Workload> workloads = select(Workload.ALL, Workload::name, workloadNames);
    List<Contender> allContenders = Contenders.all(BENCH, launcher.toAbsolutePath());
    List<Contender> contenders = select(allContenders, Contender::name, contenderNames);
    DataCache data =
        new DataCache(dataFolder.toAbsolutePath().normalize(), scale, System.err::println);
    try {
      for (Workload workload : workloads) {
        data.folderOf(workload.data());
      }
      Runner runner = new Runner(data.root(), Duration.ofSeconds(timeoutSeconds));
      List<Contender> witnesses =
          select(allContenders, Contender::name, List.of("duckdb", "spark"));
      Race race = new Race(witnesses, runs, data, runner, System.err::println);
      return generateOnly ? 0 : run(race, workloads, contenders);
    } catch (InterruptedException | InterruptedIOException stopped) {
      return 1;
    }
  }

  private int run(Race race, List<Workload> workloads, List<Contender> contenders)
      throws IOException, InterruptedException {
    List<Standings> standings = new ArrayList<>();
    try {
      race.warmUp(
          contenders.stream()
              .filter(each -> workloads.stream().anyMatch(workload -> enters(each, workload)))
              .toList());
      for (Workload workload : workloads) {
        standings.add(
            race.run(
                workload, contenders.stream().filter(each -> enters(each, workload)).toList()));
      }
    } finally {
      // What has been measured is worth having after Ctrl-C too.
      System.out.print(new MarkdownTables(standings).render());
      for (Contender contender : contenders) {
        contender.finish();
      }
    }
    return standings.stream().anyMatch(Standings::hasFault) ? 1 : 0;
  }

  private boolean enters(Contender contender, Workload workload) {
    return contenderNames.isEmpty()
        ? workload.contenders().contains(contender.name())
        : contender.supports(workload.job());
  }

  private <T> List<T> select(List<T> all, Function<T, String> nameOf, List<String> wanted) {
    List<T> chosen = new ArrayList<>();
    for (String name : wanted.stream().distinct().toList()) {
      chosen.add(
          all.stream()
              .filter(each -> nameOf.apply(each).equals(name))
              .findFirst()
              .orElseThrow(() -> wrongCall("'" + name + "' is not one of: " + names(all, nameOf))));
    }
    return chosen.isEmpty() ? all : chosen;
  }

  private static <T> String names(List<T> all, Function<T, String> nameOf) {
    return String.join(", ", all.stream().map(nameOf).toList());
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(new CommandLine(this), message);
  }
}
