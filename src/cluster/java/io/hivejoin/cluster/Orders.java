package io.hivejoin.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A join with bad records, keys that match nothing and a key that repeats, and what it must give.
 */
final class Orders {
  private static final int ORDERS = 6000;
  private static final int BAD_EVERY = 500;
  private static final int CUSTOMERS = 10;
  private static final int KNOWN = 8;
  // Hive holds a table of a few rows in memory whatever the limit.
  private static final int IDLE = 1000;

  private final Path folder;
  private final List<String> rows = new ArrayList<>();

  Orders(Path folder) throws IOException {
    this.folder = folder;
    List<String> orders = new ArrayList<>(List.of("id,customer"));
    for (int id = 1; id <= ORDERS; id++) {
      int customer = id % CUSTOMERS;
      orders.add(id + "," + customer);
      if (id % BAD_EVERY == 0) {
        orders.add("bad" + id);
      }
      if (customer < KNOWN) {
        rows.add(id + "," + customer + ",name" + customer);
      }
      if (customer == 0) {
        rows.add(id + ",0,twin");
      }
    }
    Files.write(folder.resolve("orders.csv"), orders);
    Files.writeString(
        folder.resolve("customers.csv"),
        IntStream.concat(IntStream.range(0, KNOWN), IntStream.range(CUSTOMERS, CUSTOMERS + IDLE))
            .mapToObj(customer -> customer + ",name" + customer + "\n")
            .collect(joining("", "customer,name\n", "0,twin\n")));
  }

  /** Runs the join, and holds its rows, its rejects and its account to what the files say. */
  void joinOn(Hivejoin hive, RunOptions options) throws IOException {
    Path rejects = folder.resolve("rejects.tsv");
    Job job =
        Job.join(
                folder.resolve("orders.csv").toString(), folder.resolve("customers.csv").toString())
            .on("customer");
    try (Result result = hive.run(job, options.rejects(rejects.toString()).force())) {
      assertThat(result.rows().stream().map(row -> String.join(",", row)).sorted().toList())
          .isEqualTo(rows.stream().sorted().toList());
      check(result.account());
    }
    assertThat(
            Files.readAllLines(rejects).stream()
                .skip(1)
                .map(line -> line.replaceAll(".*\tbad", "")))
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, ORDERS / BAD_EVERY)
                .mapToObj(n -> "" + n * BAD_EVERY)
                .toList());
  }

  private void check(Account account) {
    long bad = ORDERS / BAD_EVERY;
    long each = ORDERS / CUSTOMERS;
    assertThat(account.inputs())
        .extracting(Account.Input::read, Account.Input::rejected)
        .containsExactly(tuple(ORDERS + bad, bad), tuple(KNOWN + IDLE + 1L, 0L));
    assertThat(account.steps())
        .extracting(
            Account.Step::rows, Account.Step::matched, Account.Step::unmatched, Account.Step::extra)
        .containsExactly(tuple((long) ORDERS, KNOWN * each, 2 * each, each));
    assertThat(account.steps().get(0).unmatchedKeys())
        .containsExactlyInAnyOrder(new Account.Key("8", each), new Account.Key("9", each));
    assertThat(account.steps().get(0).repeatedKeys()).containsExactly(new Account.Key("0", each));
    assertThat(account.written()).isEqualTo(rows.size());
  }
}
