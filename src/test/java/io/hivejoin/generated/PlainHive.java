package io.hivejoin.generated;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.script.HqlStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session of Hive after {@code init.hql}, with no runner in between. */
public final class PlainHive implements AutoCloseable {
  private final Engine engine = Target.engine();
  private final Workspace workspace = new Workspace();
  private final HiveSession session = engine.open(Engine.Catalog.PRIVATE);

  public PlainHive() {
    workspace.prepare(session, engine, null);
  }

  public void execute(String... statements) {
    for (String statement : statements) {
      session.execute(statement);
    }
  }

  public List<List<@Nullable String>> rows(String query) {
    return session.query(HqlStatement.of(query));
  }

  void read(String query, HiveSession.RowConsumer consumer) {
    session.execute(HqlStatement.of(query), consumer);
  }

  /** Returns each row as its values with bars between them. */
  public List<String> lines(String query) {
    return rows(query).stream().map(row -> String.join("|", row)).toList();
  }

  @Override
  public void close() {
    session.close();
    workspace.close();
    engine.close();
  }
}
