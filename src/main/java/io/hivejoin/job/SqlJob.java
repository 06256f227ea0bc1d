package io.hivejoin.job;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.Scripts;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.FileTable;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Any HiveQL. Each query's rows are a table of the result. */
public final class SqlJob extends Job {
  private final List<Function<Binder, List<HqlStatement>>> scripts = new ArrayList<>();
  private final Map<String, String> values = new HashMap<>();
  private final List<HqlStatement> settings = new ArrayList<>();

  private final Map<String, String> tables = new LinkedHashMap<>();
  private final Table<String, String, String> types = HashBasedTable.create();

  SqlJob(List<java.nio.file.Path> files) {
    files.forEach(file -> scripts.add(binder -> Scripts.read(file.toString(), binder)));
  }

  /** Adds statements that are given as text, to run after those before. */
  public SqlJob statements(String hiveQl) {
    scripts.add(binder -> Script.parse("-e", hiveQl).statements());
    return this;
  }

  /** Makes a table of a file or folder, named after it. */
  public SqlJob table(String path) {
    return table(FileTable.nameFor(path), path);
  }

  /**
   * Makes a table of a file or folder, with the columns of its header and types that lose nothing.
   */
  public SqlJob table(String name, String path) {
    if (!name.matches("\\w+")) {
      throw new WrongCallException(
          "Hive's tables have names of ASCII letters, digits and _; write --table NAME="
              + Excerpt.of(path));
    }
    if (tables.putIfAbsent(name.toLowerCase(Locale.ROOT), path) != null) {
      throw new WrongCallException(
          "two tables are called "
              + name
              + "; name one otherwise, with --table NAME="
              + Excerpt.of(path));
    }
    return this;
  }

  /** Sets the type of a column of such a table, as HiveQL spells it. */
  public SqlJob type(String table, String column, String type) {
    types.put(table.toLowerCase(Locale.ROOT), column, type);
    return this;
  }

  /** Sets a variable. Inside quotes its value stays text; outside them it is HiveQL. */
  public SqlJob with(String variable, String value) {
    values.put(variable, value);
    return this;
  }

  /** Sets one of Hive's settings before the first statement. */
  public SqlJob hiveconf(String name, String value) {
    settings.add(HqlStatement.of("SET " + name + "=" + value));
    return this;
  }

  @Override
  Program bind(Binder binder) {
    if (scripts.isEmpty()) {
      throw new WrongCallException(
          "there is nothing to run: name a script, or give HiveQL with -e");
    }
    Variables variables = new Variables();
    values.forEach(variables::text);
    Scripts all = new Scripts(variables.copy(), binder);
    all.add(settings);
    scripts.forEach(script -> all.add(script.apply(binder)));
    return all.program(variables, tables, types);
  }
}
