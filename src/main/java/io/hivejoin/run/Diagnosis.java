package io.hivejoin.run;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.hivejoin.engine.Failures;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.check.Ready;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Block;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.Node;
import io.hivejoin.script.query.Relation;
import io.hivejoin.text.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** Points at the place of a fault that Hive has found in a statement's text. */
final class Diagnosis {
  private static final int REACH = 60;

  private Diagnosis() {}

  static RunFailedException of(RunFailedException failure, Ready ready) {
    HqlStatement written = ready.written();
    String text = ready.parsed().text();
    String said = failure.getMessage().toLowerCase(Locale.ROOT);
    for (Block block : said.contains("column") ? ready.parsed().blocks() : List.<Block>of()) {
      for (Node name : ready.names().unknownIn(block)) {
        String column =
            Iterables.getLast(Splitter.on('.').split(name.text().replace("`", "")))
                .toLowerCase(Locale.ROOT);
        List<String> known =
            block.relations().stream().map(relation -> columnsOf(relation, ready)).toList();
        boolean ambiguous =
            name.text().indexOf('.') < 0
                && block.relations().stream()
                    .flatMap(relation -> ready.names().columnsOf(relation).orElseThrow().stream())
                    .anyMatch(other -> other.name().equals(column));
        if (said.contains("'" + column + "'") && !ambiguous) {
          int at = name.span().start();
          RunFailedException plain =
              new RunFailedException(
                  written.where(StringUtils.countMatches(text.substring(0, at), '\n'))
                      + "there is no column "
                      + Excerpt.of(name.text()),
                  Objects.requireNonNullElse(failure.getCause(), failure));
          plain.addNote(pointer(text, at, written));
          known.forEach(plain::addNote);
          return plain;
        }
      }
    }
    Failures.placeOf(failure, text).ifPresent(at -> failure.addNote(pointer(text, at, written)));
    return failure;
  }

  private static String columnsOf(Relation relation, Ready ready) {
    return "  "
        + relation.name()
        + " has "
        + StringUtils.abbreviate(
            Excerpt.visible(
                ready.names().columnsOf(relation).orElseThrow().stream()
                    .map(Column::name)
                    .collect(joining(", "))),
            2000);
  }

  /** Shows only a line that stands in the script, as a variable may hold a secret. */
  private static String pointer(String text, int at, HqlStatement written) {
    int start = text.lastIndexOf('\n', at - 1) + 1;
    String line = StringUtils.substringBefore(text.substring(start), "\n");
    if (!written.text().contains(line)) {
      return "";
    }
    int from = Math.max(0, at - start - REACH);
    String before =
        Excerpt.visible(line.substring(from, at - start).replace('\t', ' ').stripLeading());
    return "  "
        + before
        + Excerpt.visible(StringUtils.left(line.substring(at - start), REACH))
        + "\n  "
        + " ".repeat(before.length())
        + "^";
  }
}
