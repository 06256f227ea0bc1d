package io.hivejoin.run.check;

import com.google.common.collect.Maps;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.run.input.Input;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.layout.OpenLayoutFinder;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.TextInputFormat;

/** Estimates the text of a table, and so the memory that holding it would take. */
public final class TableSizes {
  // What Hive itself assumes of a file that it has no figures for.
  private static final int USUAL_GROWTH = 10;
  private static final int USUAL_COLUMN_BYTES = 10;

  private final Function<TableInfo, Optional<Input>> inputs;
  private final boolean seesFiles;
  private final Configuration conf;

  /** Takes the inputs of the tables that are bound. */
  public TableSizes(
      Function<TableInfo, Optional<Input>> inputs, boolean seesFiles, Configuration conf) {
    this.inputs = inputs;
    this.seesFiles = seesFiles;
    this.conf = conf;
  }

  /** Returns whether Hive runs on this machine, and so with our hooks. */
  boolean isLocal() {
    return seesFiles;
  }

  /** Returns the name by which a user knows a table. */
  String nameOf(TableName table, TableInfo info) {
    return inputs.apply(info).map(Input::name).orElse(table.name());
  }

  /** Returns the bytes of a table's files, or zero if they cannot be told. */
  public long bytesOf(TableInfo table) {
    return inputs
        .apply(table)
        .map(Input::length)
        .orElseGet(
            () ->
                filesOf(table)
                    .map(files -> files.stream().mapToLong(SourceFile::length).sum())
                    .orElse(NumberUtils.toLong(table.properties().get("totalSize"))));
  }

  /**
   * Returns nothing where Hive's own estimate is as good. {@code mostBytes} is as in {@link
   * Input#size}.
   */
  Optional<MapJoinSizing.Size> measure(TableInfo table, boolean hinted, long mostBytes) {
    boolean text =
        TextTables.isOne(table.inputFormat())
            || (hinted && table.inputFormat().equals(TextInputFormat.class.getName()));
    return inputs
        .apply(table)
        .or(() -> text ? linesOf(table) : Optional.empty())
        .map(input -> input.size(hinted ? mostBytes : 0, conf));
  }

  /** A join that holds only numbers and dates of a table needs no room for its text. */
  static MapJoinSizing.Size ofColumns(
      MapJoinSizing.Size whole, TableInfo table, Predicate<String> held) {
    List<String> types = List.copyOf(Maps.filterKeys(table.columns(), held::test).values());
    boolean narrow =
        types.stream()
            .noneMatch(type -> StringUtils.containsAny(type, "string", "char", "binary", "<"));
    return narrow
        ? new MapJoinSizing.Size(
            Math.min(whole.bytes(), whole.rows() * types.size() * USUAL_COLUMN_BYTES), whole.rows())
        : whole;
  }

  /** Returns what Hive would assume. */
  MapJoinSizing.Size guess(TableInfo table) {
    long bytes =
        Math.max(
            NumberUtils.toLong(table.properties().get("rawDataSize")),
            USUAL_GROWTH * bytesOf(table));
    long rows = NumberUtils.toLong(table.properties().get("numRows"));
    return new MapJoinSizing.Size(
        bytes, rows > 1 ? rows : bytes / USUAL_COLUMN_BYTES / Math.max(1, table.columns().size()));
  }

  private Optional<Input> linesOf(TableInfo table) {
    LayoutFinder lines =
        new OpenLayoutFinder(List.of(), ReadOptions.NONE.separator("none").header(false));
    try {
      return filesOf(table)
          .map(
              files ->
                  new Input(
                      "",
                      "",
                      "",
                      files.stream()
                          .map(
                              file -> {
                                Finding finding = file.examine(lines, conf);
                                return new Input.Part(file, finding, finding.layout());
                              })
                          .toList()));
    } catch (HivejoinException unreadable) {
      // The query's own readers will name the fault.
      return Optional.empty();
    }
  }

  /** Listing all partitions may take far longer than the statement, which reads only some. */
  private Optional<List<SourceFile>> filesOf(TableInfo table) {
    try {
      return seesFiles && !table.isPartitioned() && table.location().startsWith("file:")
          ? Optional.of(SourceFile.list(new Path(table.location()), "", conf))
          : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
