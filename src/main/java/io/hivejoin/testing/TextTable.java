package io.hivejoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.engine.Failures;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A table as a test types it: a header, then a row a line. An empty field and {@code \N} are NULL,
 * and {@code ""} is the empty string.
 */
public final class TextTable {
  final List<String> header;
  final List<List<@Nullable String>> rows;

  private TextTable(List<String> header, List<List<@Nullable String>> rows) {
    this.header = header;
    this.rows = rows;
  }

  public static TextTable read(Path file) {
    try {
      return parse(Files.readString(file));
    } catch (CharacterCodingException e) {
      throw new BadInputException(file + ": a test's table must be saved as UTF-8", e);
    } catch (IOException e) {
      throw new BadInputException(file + ": " + Failures.reason(e), e);
    } catch (WrongCallException e) {
      throw new BadInputException(file + ": " + e.getMessage(), e);
    }
  }

  public static TextTable parse(String typed) {
    String text = StringUtils.removeStart(typed, "\uFEFF");
    String firstLine =
        text.strip()
            .lines()
            .findFirst()
            .orElseThrow(() -> new WrongCallException("a table needs a header line"));
    String separator =
        Stream.of("\t", "|", ";", ",").filter(firstLine::contains).findFirst().orElse("none");
    List<List<@Nullable String>> lines = linesOf(text, Separator.parse(separator));
    List<String> header = withWholeTypes(lines.get(0));
    if (header.contains("")) {
      throw new WrongCallException("the first line must name every column, but is " + header);
    }
    List<List<@Nullable String>> rows = lines.subList(1, lines.size());
    for (List<@Nullable String> row : rows) {
      if (row.size() != header.size()) {
        throw new WrongCallException("the row " + row + " does not fit the header " + header);
      }
    }
    return new TextTable(header, rows);
  }

  private static List<List<@Nullable String>> linesOf(String text, Separator separator) {
    // With a width of one, a lone NULL is a row too.
    Layout layout =
        Layout.of(separator).withEmptyText(Layout.EmptyText.TWO_QUOTES).withWidth(1, 1, "");
    List<List<@Nullable String>> lines = new ArrayList<>();
    try (RecordStream in =
        new RecordStream(IOUtils.toInputStream(text, UTF_8), layout, 0, Long.MAX_VALUE)) {
      Records records = new Records();
      while (in.read(records, 1)) {
        if (records.isMisquoted(0)) {
          throw new WrongCallException(
              "a quote is out of place in '"
                  + Excerpt.of(records.recordText(0))
                  + "'; quote the whole value, and double each quote inside it");
        }
        if (records.width(0) > 1 || !records.recordText(0).isBlank()) {
          lines.add(records.values(0));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return lines;
  }

  /** The comma in {@code DECIMAL(5,2)} or {@code MAP<STRING,INT>} separates no columns. */
  private static List<String> withWholeTypes(List<@Nullable String> cells) {
    List<String> header = new ArrayList<>();
    int open = 0;
    for (String given : cells) {
      String cell = StringUtils.defaultString(given);
      header.add(open > 0 ? header.remove(header.size() - 1) + "," + cell : cell);
      open += cell.chars().map(c -> c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0).sum();
    }
    return header;
  }

  /** Returns the columns' names in lower case, without their types. */
  List<String> names() {
    return header.stream().map(cell -> cell.split("\\s+", 2)[0].toLowerCase(Locale.ROOT)).toList();
  }

  /** Returns the type that follows each name, or {@code string}. */
  List<String> types() {
    return header.stream()
        .map(cell -> cell.split("\\s+", 2))
        .map(words -> words.length > 1 ? words[1].toLowerCase(Locale.ROOT) : "string")
        .toList();
  }
}
