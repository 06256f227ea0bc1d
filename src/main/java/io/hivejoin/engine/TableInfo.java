package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.ErrorMsg;
import org.jspecify.annotations.Nullable;

/**
 * What Hive says of a table, in a form that every HiveServer2 gives.
 *
 * @param columns its columns with their types, without the partition columns
 * @param details the labelled lines, such as {@code Location}
 * @param properties its table properties, as Hive prints them: with Java's escapes
 */
public record TableInfo(
    Map<String, String> columns,
    Map<String, String> partitionColumns,
    Map<String, String> details,
    Map<String, String> properties) {

  /**
   * Takes a name as HiveQL has it, maybe with a partition. Returns nothing if there is no such
   * table.
   */
  public static Optional<TableInfo> of(String table, HiveSession session) {
    try {
      return Optional.of(read(session.query(HqlStatement.of("DESCRIBE FORMATTED " + table))));
    } catch (RunFailedException failure) {
      if (failure.getCause() instanceof SQLException cause && isMissing(cause)) {
        return Optional.empty();
      }
      throw failure;
    }
  }

  private static boolean isMissing(SQLException failure) {
    return Stream.of(
            ErrorMsg.INVALID_TABLE, ErrorMsg.DATABASE_NOT_EXISTS, ErrorMsg.INVALID_PARTITION)
        .anyMatch(error -> error.getErrorCode() == failure.getErrorCode());
  }

  private static TableInfo read(List<List<@Nullable String>> lines) {
    TableInfo info =
        new TableInfo(
            new LinkedHashMap<>(), new LinkedHashMap<>(), new HashMap<>(), new HashMap<>());
    Map<String, String> section = info.columns;
    for (List<@Nullable String> line : lines) {
      String label = StringUtils.stripToEmpty(line.get(0));
      String value = StringUtils.stripToEmpty(line.get(1));
      if (label.equals("# Partition Information")) {
        section = info.partitionColumns;
      } else if (label.startsWith("# ")) {
        section = label.equals("# col_name") ? section : info.details;
      } else if (!label.isEmpty()) {
        section.putIfAbsent(StringUtils.removeEnd(label, ":"), value);
      } else if (!value.isEmpty()) {
        info.properties.putIfAbsent(value, StringUtils.stripToEmpty(line.get(2)));
      }
    }
    return info;
  }

  /** Returns the table's folder, or the empty text for a view. */
  public String location() {
    return details.getOrDefault("Location", "");
  }

  public String database() {
    return details.getOrDefault("Database", "");
  }

  public String inputFormat() {
    return details.getOrDefault("InputFormat", "");
  }

  public boolean isView() {
    return details.getOrDefault("Table Type", "").equals("VIRTUAL_VIEW");
  }

  public boolean isPartitioned() {
    return !partitionColumns.isEmpty();
  }

  /** Returns whether dropping the table would delete its files. */
  public boolean ownsItsFiles() {
    return !Boolean.parseBoolean(properties.get("EXTERNAL"))
        || Boolean.parseBoolean(properties.get("external.table.purge"));
  }
}
