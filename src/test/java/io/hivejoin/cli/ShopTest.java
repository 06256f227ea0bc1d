package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Calls {@code sql} on three small files as tables. */
abstract class ShopTest extends CommandLineTest {
  static final String STAR =
      " FROM orders o JOIN customers c ON o.customer = c.customer JOIN regions r ON c.region = r.region";

  Outcome shop(String query, String... options) {
    write(
        "orders.csv",
        "id,customer,total,day\n1,7,9.50,2024-03-01\n2,7,120,2024-03-02\n3,8,3.25,2024-03-02\n4,9,10,2024-03-03\n5,,1,2024-03-03\n");
    write(
        "customers.csv",
        "Customer list\nCustomer;Full Name;Region\n7;Ann;north\n8;Bob;south\n6;Cy;east\n");
    write("regions.csv", "region,boss\nnorth,Wu\nnorth,Li\n");
    List<String> call =
        new ArrayList<>(
            words("sql --table @orders.csv --table @customers.csv --table @regions.csv", options));
    call.addAll(List.of("-e", query));
    return run(false, call);
  }

  /** Returns the matched, unmatched and extra rows of each join in the report r.json. */
  String figures() {
    return Streams.stream(
            Uncheck.get(() -> new ObjectMapper().readTree(read("r.json"))).get("steps"))
        .map(step -> step.get("matched") + " " + step.get("unmatched") + " " + step.get("extra"))
        .collect(joining("; "));
  }
}
