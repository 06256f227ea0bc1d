package com.example.shop;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.hivejoin.error.CheckFailedException;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class NightlyTest {
  private static final Path NIGHTLY = Path.of("hql/nightly.hql");

  @BeforeEach
  void makeTables(TestHive hive) {
    hive.set("landing", "${hj_scratch}").set("day", "2024-03-01").run(Path.of("hql/tables.hql"));
    hive.table("shop.products", "code|price|tags\ntea|3.50|[\"drink\"]")
        .table("shop.customers", "id|spent|last_seen\n7|100|2024-02-29")
        .table(
            "shop.orders",
            """
            id | customer | product | quantity | dt
            1  | 7        | tea     | 2        | 2024-03-01
            2  | 8        | tea     | 1        | 2024-03-01
            3  |          | tea     | 1        | 2024-03-01
            4  | 7        | gin     | 1        | 2024-03-01
            5  | 7        |         | 1        | 2024-03-01
            """);
  }

  @Test
  void knownProductsAreAddedToEachCustomer(TestHive hive) {
    hive.run(NIGHTLY).assertUnmatched("products", 2).assertRepeatedKeys("products");
    hive.run("SELECT id, spent FROM shop.customers").assertRows("id|spent\n7|107\n8|3.50");
  }

  @Test
  void secondPriceStopsTheNight(TestHive hive) {
    hive.table("shop.products", "code|price\ntea|3.75");
    assertThrows(CheckFailedException.class, () -> hive.run(NIGHTLY));
    hive.run("SELECT id FROM shop.sales").assertRows("id");
  }

  @Test
  void repeatedCustomerIsNotChargedTwice(TestHive hive) {
    hive.table("shop.customers", "id|spent\n7|5");
    assertThrows(CheckFailedException.class, () -> hive.run(NIGHTLY));
    hive.run("SELECT spent FROM shop.customers").assertRows("spent\n100\n5");
  }
}
