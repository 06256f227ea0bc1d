package io.hivejoin.run;

import com.google.common.base.Splitter;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.RecordInputFormat;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.run.input.Input;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Tells Hive how much memory each temporary table of records in a join would take, where no runner
 * has. Hive would guess ten times the files' size, and shuffle lookups that fit.
 */
public final class StatisticsHook extends AbstractSemanticAnalyzerHook {
  private static final String ROWS = "numRows";
  // Tells our figure, which is renewed for each join, from one that a user has set since.
  private static final String OUR_ROWS = "hivejoin.estimated.rows";

  /** For Hive. */
  public StatisticsHook() {}

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext query, ASTNode tree) {
    Set<String> words =
        Set.copyOf(
            Splitter.onPattern("\\W+").splitToList(query.getCommand().toLowerCase(Locale.ROOT)));
    if (words.contains("join")) {
      SessionState.get().getTempTables().values().stream()
          .flatMap(database -> database.values().stream())
          .filter(table -> words.contains(table.getTableName()) && needsFigures(table))
          .forEach(table -> estimate(table, query.getConf()));
    }
    return tree;
  }

  /** Hive answers COUNT(*) from the figures of a table that is not external. */
  private static boolean needsFigures(Table table) {
    String rows = table.getProperty(ROWS);
    return table.getInputFormatClass() == RecordInputFormat.class
        && table.getTableType() == TableType.EXTERNAL_TABLE
        && !table.isPartitioned()
        && (NumberUtils.toLong(rows) <= 0 || rows.equals(table.getProperty(OUR_ROWS)));
  }

  private static void estimate(Table table, Configuration conf) {
    try {
      LayoutFinder finder =
          RecordInputFormat.declarationOf(table.getMetadata())
              .finder(table.getTableName(), ReadOptions.NONE);
      List<Input.Part> parts = new ArrayList<>();
      for (SourceFile file : SourceFile.list(table.getDataLocation(), "", conf)) {
        Finding finding = file.examine(finder, conf);
        parts.add(new Input.Part(file, finding, finding.layout()));
      }
      MapJoinSizing.Size size = new Input("", "", table.getTableName(), parts).size(0, conf);
      String rows = String.valueOf(Math.max(1, size.rows()));
      table.setProperty(ROWS, rows);
      table.setProperty(OUR_ROWS, rows);
      table.setProperty("rawDataSize", String.valueOf(Math.max(1, size.memory())));
    } catch (IOException | HivejoinException unreadable) {
      // The query's own readers will name the fault.
    }
  }
}
