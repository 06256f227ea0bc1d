package io.hivejoin.job;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Workspace;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.Separator;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows and the account of a run. Closing it removes the rows' scratch files. */
public final class Result implements AutoCloseable {
  private final Account account;
  private final List<RowFiles> tables;
  private final Workspace workspace;

  Result(Account account, List<RowFiles> tables, Workspace workspace) {
    this.account = account;
    this.tables = tables;
    this.workspace = workspace;
  }

  public Account account() {
    return account;
  }

  /** Returns one table for a job, and one for each query of {@link Job#sql}. */
  public List<Rows> tables() {
    return tables.stream().map(Rows::new).toList();
  }

  /** Returns the column names of the last table. */
  public List<String> columns() {
    return tables.isEmpty() ? List.of() : Iterables.getLast(tables).columns();
  }

  /** Returns the rows of the last table in a list; {@link Rows#stream} holds none in memory. */
  public List<List<@Nullable String>> rows() {
    try (Stream<List<@Nullable String>> rows =
        tables.isEmpty() ? Stream.empty() : Iterables.getLast(tables).stream()) {
      return rows.toList();
    }
  }

  /** Writes each table with its header line, tab-separated, with a blank line between tables. */
  public void writeTo(OutputStream out) throws IOException {
    RowFiles.write(tables, Separator.TAB, out);
  }

  @Override
  public void close() {
    workspace.close();
  }
}
