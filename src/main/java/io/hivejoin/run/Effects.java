package io.hivejoin.run;

import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.check.Ready;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * Tells the statements whose effect outlasts the call, and keeps a user's files from tables that do
 * not.
 */
final class Effects {
  private static final int SHOWN_LENGTH = 60;

  private final Site site;
  private final List<String> taken = new ArrayList<>();

  Effects(Site site) {
    this.site = site;
  }

  /**
   * Returns a statement that copies where it would move a file into a table that dies with the
   * call.
   */
  ParsedStatement keepingFiles(HqlStatement written, ParsedStatement statement) {
    if (statement.newName().isPresent() && !site.keepsTables()) {
      TableName table = statement.changes().get(0);
      TableInfo.of(table.hql(), site.session())
          .filter(info -> !isOurs(info.location()))
          .ifPresent(info -> site.session().ownership().pin(table, info));
    }
    Optional<TableName> source = statement.exchangedFrom();
    if (!statement.movesLoadedFiles() && source.isEmpty()) {
      return statement;
    }
    KnownTables tables = new KnownTables(site.session());
    Predicate<TableName> dies =
        table ->
            tables
                .info(table)
                .filter(info -> site.session().ownership().isOurs(info.location()))
                .isPresent();
    if (!dies.test(statement.changes().get(0)) || source.filter(dies).isPresent()) {
      return statement;
    }
    if (site.engine().sharesFiles()
        && statement.loaded().filter(path -> Locations.local(path.value()) != null).isPresent()) {
      return ParsedStatement.of(statement.loadingACopy());
    }
    throw new WrongCallException(
        written.where()
            + "this would move files into "
            + statement.changes().get(0)
            + ", which is deleted when the call ends. Read them where they are, with CREATE EXTERNAL TABLE … LOCATION, or copy local ones with LOAD DATA LOCAL");
  }

  /** Returns whether a statement changes anything that is still there after the call. */
  boolean lasts(Ready ready) {
    ParsedStatement statement = ready.parsed();
    if (statement.changesNothing() || ready.statement().isSessionCommand()) {
      return false;
    }
    if (statement.definition().isPresent()) {
      TableDefinition table = statement.definition().get();
      return (site.keepsTables() && !table.isTemporary())
          || (table.query().isPresent()
              && table.location().filter(place -> !isOurs(place.value())).isPresent());
    }
    if (statement.directories().stream().anyMatch(folder -> !isOurs(folder.value()))) {
      return true;
    }
    return statement.changes().isEmpty()
        ? !statement.isInsert()
            && (site.keepsTables() || ready.statement().startsWith("dfs", "export"))
        : statement.changes().stream()
            .anyMatch(
                table ->
                    ready.tables().isHidden(table)
                        || ready
                            .tables()
                            .info(table)
                            .filter(info -> lasts(statement, table, info))
                            .isPresent());
  }

  private boolean lasts(ParsedStatement statement, TableName table, TableInfo info) {
    boolean changesFiles =
        statement.dropsTable() ? info.ownsItsFiles() : statement.setProperties().isEmpty();
    return !isOurs(info.location())
        && (changesFiles || (site.keepsTables() && !site.session().isTemporary(table)));
  }

  private boolean isOurs(String location) {
    return site.session().ownership().isOurs(location);
  }

  void add(HqlStatement written) {
    taken.add(
        written.where()
            + Excerpt.visible(
                StringUtils.abbreviate(StringUtils.normalizeSpace(written.text()), SHOWN_LENGTH)));
  }

  /** Returns the lines that a failure's message ends with; none if nothing has changed. */
  String note() {
    return taken.isEmpty()
        ? ""
        : "These statements had already taken effect:\n  " + String.join("\n  ", taken);
  }
}
