package io.hivejoin.run.input;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.format.OrcFiles;
import io.hivejoin.run.format.TypedRows;
import io.hivejoin.script.Hql;
import io.hivejoin.text.layout.Alignment;
import io.hivejoin.verify.Account;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * A {@code --table} with arrays, maps, structs or bytes. Text cannot hold these, so its copy is
 * ORC.
 */
public final class NestedTable {
  private final String name;
  private final String path;
  private final Binder binder;
  private final Map<SourceFile, TypedRows> files = new LinkedHashMap<>();
  private final TypedRows first;
  private long records;

  private NestedTable(String name, String path, Map<SourceFile, TypedRows> found, Binder binder) {
    this.name = name;
    this.path = path;
    this.binder = binder;
    found.forEach((file, rows) -> files.put(file, withFolderValues(file, rows)));
    first = Iterables.get(files.values(), 0);
    binder.list(path).stream()
        .filter(file -> file.length() > 0 && !hasColumnsOfFirst(files.get(file)))
        .findFirst()
        .ifPresent(
            file -> {
              throw new BadInputException(
                  file.name()
                      + ": its format or columns differ from those of the other files, which have arrays, maps, structs or bytes; give it a --table of its own");
            });
  }

  private boolean hasColumnsOfFirst(@Nullable TypedRows rows) {
    return rows != null && rows.names().equals(first.names()) && rows.types().equals(first.types());
  }

  /** Returns nothing if the path has no such column. Takes the types that a user has set. */
  public static Optional<NestedTable> of(
      String name, String path, Map<String, String> types, Binder binder) {
    Map<SourceFile, TypedRows> found = binder.typedRows(path);
    if (found.values().stream().allMatch(TypedRows::fitText)) {
      return Optional.empty();
    }
    if (!types.isEmpty()
        || !Collections.disjoint(
            binder.reading(name).asProperties().keySet(),
            List.of("hivejoin.pick", "hivejoin.null"))) {
      throw new WrongCallException(
          path
              + " has arrays, maps, structs or bytes, and so takes no --type, --columns or --null; write CAST or NULLIF in the query");
    }
    return Optional.of(new NestedTable(name, path, found, binder));
  }

  private static TypedRows withFolderValues(SourceFile file, TypedRows rows) {
    Map<String, String> further = new LinkedHashMap<>(file.folderValues());
    further.keySet().removeIf(column -> rows.names().stream().anyMatch(column::equalsIgnoreCase));
    return new TypedRows(
        Alignment.namesForHive(
            Stream.concat(rows.names().stream(), further.keySet().stream()).toList()),
        Stream.concat(
                rows.types().stream(),
                further.keySet().stream().map(column -> TypeInfoFactory.stringTypeInfo))
            .toList(),
        Lists.transform(rows.parts(), part -> withValues(part, further.values())));
  }

  private static TypedRows.Part withValues(TypedRows.Part part, Collection<String> further) {
    return action ->
        part.forEach(
            row -> {
              List<@Nullable Object> values = new ArrayList<>(row);
              further.forEach(value -> values.add(StringUtils.defaultIfEmpty(value, null)));
              action.accept(values);
            });
  }

  /** Returns the statement that makes the table over a folder. */
  public String definition(String folder, boolean temporary) {
    return "CREATE "
        + (temporary ? "TEMPORARY " : "")
        + "EXTERNAL TABLE "
        + Hql.name(name)
        + Streams.zip(
                first.names().stream(),
                first.types().stream(),
                (column, type) -> Hql.name(column) + " " + spelled(type))
            .collect(joining(", ", " (", ")"))
        + " STORED AS ORC LOCATION "
        + Hql.literal(folder);
  }

  /** Returns the statement for a listing, in which the path stands for its copy. */
  public String definitionOverOriginal() {
    return definition(path, true);
  }

  /** The fields of a struct may be called {@code date} or {@code user}. */
  private static String spelled(TypeInfo type) {
    if (type instanceof StructTypeInfo struct) {
      return Streams.zip(
              struct.getAllStructFieldNames().stream(),
              struct.getAllStructFieldTypeInfos().stream(),
              (field, inner) -> Hql.name(field) + ":" + spelled(inner))
          .collect(joining(",", "struct<", ">"));
    }
    if (type instanceof MapTypeInfo map) {
      return "map<"
          + spelled(map.getMapKeyTypeInfo())
          + ","
          + spelled(map.getMapValueTypeInfo())
          + ">";
    }
    return type instanceof ListTypeInfo list
        ? "array<" + spelled(list.getListElementTypeInfo()) + ">"
        : type.getTypeName();
  }

  /** Writes the copy where Hive can read it, and returns its folder. */
  public String copy() {
    Path folder = binder.workspace.newFolder(name);
    int part = 0;
    for (Map.Entry<SourceFile, TypedRows> file : files.entrySet()) {
      Path copy = new Path(folder, "part-" + part++);
      records +=
          TextCopies.reading(
              file.getKey(), () -> OrcFiles.write(file.getValue(), copy, binder.conf));
    }
    return folder.toString();
  }

  /** Returns what was copied. */
  public Account.Input account() {
    String columns = TextReport.count(first.names().size(), "column");
    Map<String, String> types = new LinkedHashMap<>();
    for (String column : first.names()) {
      types.put(column, first.types().get(types.size()).getTypeName().toUpperCase(Locale.ROOT));
    }
    return new Account.Input(
        name,
        path,
        files.keySet().stream()
            .map(file -> new Account.File(file.name(), columns, List.of(), 0, List.of()))
            .toList(),
        records,
        0,
        0,
        List.of(),
        types);
  }
}
