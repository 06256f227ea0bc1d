package io.hivejoin.run.check;

import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableName;
import java.util.List;

/** A statement whose variables are replaced and whose tables are bound. */
public record Ready(HqlStatement written, ParsedStatement parsed, KnownTables tables, Names names) {
  public Ready(HqlStatement written, ParsedStatement parsed, KnownTables tables) {
    this(written, parsed, tables, new Names(tables));
  }

  /** Returns the statement as it is sent. */
  public HqlStatement statement() {
    return written.withText(parsed.text());
  }

  /** Returns another statement over the same tables, in this one's place. */
  public Ready withText(String text) {
    return new Ready(written, ParsedStatement.of(text), tables);
  }

  /** Returns whether it joins, itself or in a view. */
  public boolean joins() {
    return parsed.runsQueries()
        && (parsed.mergeAsQuery().isPresent() || joins(parsed) || !viewsThatJoin().isEmpty());
  }

  List<TableName> viewsThatJoin() {
    return tables.withAllBelow(parsed.reads()).stream()
        .filter(table -> tables.view(table).filter(Ready::joins).isPresent())
        .toList();
  }

  private static boolean joins(ParsedStatement statement) {
    return statement.blocks().stream()
        .anyMatch(block -> !block.joins().isEmpty() || block.joinsOtherwise());
  }
}
