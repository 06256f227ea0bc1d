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
    description = "Times hivejoin and its peers on the same data, and prints a Markdown table.")
public final class Main implements Callable<Integer> {
  private static final Path BENCH =
      Path.of(System.getProperty("bench.home", "bench")).toAbsolutePath();

  @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Default: all.")
  private List<String> workloadNames = new ArrayList<>();

  @Option(names = "--contenders", split = ",", paramLabel = "NAME", description = "Default: all.")
  private List<String> contenderNames = new ArrayList<>();

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Runs for each median. Default: ${DEFAULT-VALUE}.")
  private int runs = 3;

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

  @Option(names = "--generate-only", description = "Makes the missing data and times nothing.")
  private boolean generateOnly;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private final List<Contender> allContenders = Contenders.all(BENCH);

  private Main() {}

  public static void main(String[] arguments) {
    Main main = new Main();
    CommandLine commandLine = new CommandLine(main);
    commandLine
        .getCommandSpec()
        .usageMessage()
        .footer(
            "%nWorkloads: " + names(Workload.ALL, Workload::name),
            "%nContenders: " + names(main.allContenders, Contender::name));
    System.exit(Interruption.cleanlyStoppable(() -> commandLine.execute(arguments)));
  }

  @Override
  public Integer call() throws IOException {
    if (runs < 1 || timeoutSeconds < 1 || !Double.isFinite(scale) || scale <= 0) {
      throw wrongCall("--runs, --scale and --timeout must be above 0");
    }
    List<Workload> workloads = select(Workload.ALL, Workload::name, workloadNames);
    List<Contender> contenders = select(allContenders, Contender::name, contenderNames);
    DataCache data =
        new DataCache(dataFolder.toAbsolutePath().normalize(), scale, System.err::println);
    try {
      for (Workload workload : workloads) {
        data.folderOf(workload);
      }
      return generateOnly ? 0 : race(workloads, contenders, data);
    } catch (InterruptedException | InterruptedIOException stopped) {
      return 1;
    }
  }

  private int race(List<Workload> workloads, List<Contender> contenders, DataCache data)
      throws IOException, InterruptedException {
    Runner runner = new Runner(data.root(), Duration.ofSeconds(timeoutSeconds));
    Race race = new Race(contenders, witness(contenders), runs, data, runner, System.err::println);
    race.warmUp();
    List<Standings> table = new ArrayList<>();
    for (Workload workload : workloads) {
      table.add(race.run(workload));
    }
    System.out.print(new MarkdownTable(contenders).render(table));
    return table.stream().anyMatch(Standings::hasFault) ? 1 : 0;
  }

  /** The quickest peer that can run every job and is not already in the race. */
  private Contender witness(List<Contender> contenders) {
    List<Contender> peers = select(allContenders, Contender::name, List.of("duckdb", "spark"));
    return contenders.contains(peers.get(0)) ? peers.get(1) : peers.get(0);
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
