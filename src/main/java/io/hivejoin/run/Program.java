package io.hivejoin.run;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.input.FileTable;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.verify.MapJoinSizing;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/**
 * A job bound to its files.
 *
 * @param inputs those that are known before it starts. The account of a job follows the first.
 * @param fileTables those of the inputs whose types were found from their files
 * @param steps the steps that its header names
 * @param lookups by the name of each join in its header, where near misses are sought
 */
public record Program(
    String name,
    boolean isJob,
    Engine.Catalog catalog,
    List<Input> inputs,
    List<FileTable> fileTables,
    List<JobHeader.Step> steps,
    Map<String, NearMisses.Lookup> lookups,
    Variables variables,
    Program.Body body) {

  /**
   * The built-in joins are in their best order, and the optimizer takes longer to start than a
   * small job.
   */
  public static final HqlStatement WITHOUT_OPTIMIZER = HqlStatement.of("SET hive.cbo.enable=false");

  /** The part of a program that runs statements. */
  public interface Body {
    /** Returns the statements that a run with this much memory for lookups starts from. */
    List<HqlStatement> statements(MapJoinSizing.Budget budget);

    /** Runs them and returns the tables of the result; none if a check has stopped it. */
    default List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
      statements.subList(0, statements.size() - 1).forEach(execution::run);
      return List.of(execution.resultOf(Iterables.getLast(statements)));
    }

    /** Returns the names of the files that it writes beside its result. */
    default List<String> furtherFiles() {
      return List.of();
    }

    /** Returns whether the columns of its queries hold fields that {@code hj_line} has written. */
    default boolean givesWrittenFields() {
      return false;
    }
  }

  /** A script that makes only temporary things is spared the start of a metastore. */
  public static Engine.Catalog catalogFor(List<HqlStatement> applied) {
    return applied.stream().allMatch(Program::needsNoMetastore)
        ? Engine.Catalog.NONE
        : Engine.Catalog.PRIVATE;
  }

  private static boolean needsNoMetastore(HqlStatement statement) {
    // Transactions are recorded there, those on temporary tables too.
    if (statement.startsWith("SET", "CREATE")
        && StringUtils.containsAnyIgnoreCase(statement.text(), "txn.manager", "transactional")) {
      return false;
    }
    if (statement.isSessionCommand() || statement.startsWith("WITH", "SELECT", "FROM", "INSERT")) {
      return true;
    }
    ParsedStatement parsed = statement.parse();
    return parsed.definesForTheSession()
        || parsed.setProperties().isPresent()
        || parsed
            .definition()
            .filter(table -> table.isTemporary() && !table.isPartitioned())
            .isPresent();
  }
}
