package io.hivejoin.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
  @Test
  void joinGivesRowsAndAnAccount() {
    Job job = Job.join("docs/examples/orders.csv", "docs/examples/customers.csv").on("customer");
    try (Hivejoin hive = Hivejoin.embedded();
        Result result = hive.run(job, new RunOptions().sort().verify())) {
      assertEquals(List.of("1", "7", "9.50", "Ann"), result.rows().get(0));
      assertEquals(2, result.account().steps().get(0).unmatched());
    }
  }
}
