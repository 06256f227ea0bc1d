package io.hivejoin.bench.data;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/**
 * Writes {@code orders} (25 columns) and {@code customers} as quoted CSV with a header. Values hold
 * commas and quotes, but no line break, which Hive's OpenCSVSerde cannot read.
 */
record Orders(int customers) implements Generator {
  private static final List<String> CITIES =
      List.of("Portland, OR", "São Paulo", "Zürich", "Chengdu", "Lagos", "Washington, D.C.");
  private static final List<String> PRODUCTS =
      List.of("Monitor 27\" wide", "Cable, 2 m", "Keyboard", "The \"Pro\" stand", "Desk lamp");
  private static final List<String> NOTES =
      List.of("none", "Ring twice, then wait", "Marked \"fragile\", keep dry", "Gift wrap");

  private record Column(String name, LongFunction<String> valueAt) {}

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    writeCsv(folder.resolve("customers"), customers, customerColumns(random));
    writeCsv(folder.resolve("orders"), rows, orderColumns(random));
  }

  private static List<Column> customerColumns(SplittableRandom random) {
    return List.of(
        new Column("customer_id", row -> "C" + row),
        new Column("customer_name", row -> Draw.person(row) + ", Ltd."),
        choice("segment", List.of("retail", "business", "public"), random));
  }

  private List<Column> orderColumns(SplittableRandom random) {
    return List.of(
        new Column("order_id", row -> Long.toString(row + 1)),
        new Column("customer_id", row -> "C" + random.nextInt(customers)),
        choice("ordered_on", Draw.DAYS, random),
        choice("shipped_on", Draw.DAYS, random),
        choice("status", List.of("open", "paid", "shipped", "returned"), random),
        choice("channel", List.of("web", "app", "store"), random),
        new Column("sku", row -> "SKU-" + random.nextInt(100_000)),
        choice("product", PRODUCTS, random),
        choice("category", List.of("office", "home, garden", "computers"), random),
        number("quantity", 20, random),
        amount("unit_price", random),
        amount("discount", random),
        amount("tax", random),
        amount("freight", random),
        amount("total", random),
        choice("currency", List.of("USD", "EUR", "CNY"), random),
        choice("payment", List.of("card", "transfer", "cash"), random),
        choice("recipient", Draw.GIVEN_NAMES, random),
        new Column("street", row -> "Flat " + random.nextInt(90) + ", Main Street"),
        choice("city", CITIES, random),
        number("postcode", 99_999, random),
        choice("carrier", List.of("post", "courier", "pickup"), random),
        number("warehouse", 40, random),
        number("weight_grams", 30_000, random),
        choice("note", NOTES, random));
  }

  private static Column choice(String name, List<?> values, SplittableRandom random) {
    return new Column(name, row -> Draw.oneOf(values, random).toString());
  }

  private static Column number(String name, int largest, SplittableRandom random) {
    return new Column(name, row -> Integer.toString(random.nextInt(largest) + 1));
  }

  private static Column amount(String name, SplittableRandom random) {
    return new Column(name, row -> Draw.amount(random));
  }

  private static void writeCsv(Path folder, long rows, List<Column> columns) throws IOException {
    Parts.ONE_CSV_FILE.write(
        folder,
        rows + 1,
        line ->
            columns.stream()
                .map(column -> line == 0 ? column.name() : column.valueAt().apply(line - 1))
                .map(value -> '"' + value.replace("\"", "\"\"") + '"')
                .collect(joining(",")));
  }
}
