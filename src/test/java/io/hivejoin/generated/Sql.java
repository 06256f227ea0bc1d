package io.hivejoin.generated;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A piece of a query in both dialects.
 *
 * @param aliases the sources whose columns it uses
 */
public record Sql(String hive, String duck, Set<String> aliases) {
  static final Sql NOTHING = of("");

  /** Fills a format with pieces, and with plain values that both dialects write alike. */
  static Sql of(String format, Object... parts) {
    return either(format, format, parts);
  }

  static Sql either(String hive, String duck, Object... parts) {
    Set<String> aliases = new TreeSet<>();
    for (Object part : parts) {
      if (part instanceof Sql sql) {
        aliases.addAll(sql.aliases);
      }
    }
    return new Sql(fill(hive, Sql::hive, parts), fill(duck, Sql::duck, parts), aliases);
  }

  private static String fill(String format, Function<Sql, String> dialect, Object[] parts) {
    return format.formatted(
        Arrays.stream(parts)
            .map(part -> part instanceof Sql sql ? dialect.apply(sql) : part)
            .toArray());
  }

  /** Returns nothing for no pieces. */
  static Sql list(String opening, String separator, List<Sql> pieces) {
    return pieces.isEmpty()
        ? NOTHING
        : of(
            pieces.stream().map(piece -> "%s").collect(Collectors.joining(separator, opening, "")),
            pieces.toArray());
  }

  /** Returns the same text as a whole query, which uses no source outside itself. */
  Sql closed() {
    return new Sql(hive, duck, Set.of());
  }
}
