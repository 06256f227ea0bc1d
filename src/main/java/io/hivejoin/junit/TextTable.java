package io.hivejoin.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A table as a test types it. Quotes, blanks and NULLs are read as in any input. */
record TextTable(List<String> header, List<List<@Nullable String>> rows) {
  static TextTable parse(String text) {
    String firstLine =
        text.strip()
            .lines()
            .findFirst()
            .orElseThrow(() -> new WrongCallException("a table needs a header line"));
    Layout layout =
        Layout.of(
            Separator.parse(
                Stream.of("\t", "|", ",").filter(firstLine::contains).findFirst().orElse("none")));
    List<List<@Nullable String>> lines = new ArrayList<>();
    try (RecordStream in =
        new RecordStream(IOUtils.toInputStream(text, UTF_8), layout, 0, Long.MAX_VALUE)) {
      Records records = new Records();
      while (in.read(records, 1)) {
        lines.add(records.values(0));
        if (records.width(0) != lines.get(0).size()) {
          throw new WrongCallException(
              "the row " + records.values(0) + " does not fit the header " + lines.get(0));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new TextTable(
        lines.get(0).stream().map(String::valueOf).toList(), lines.subList(1, lines.size()));
  }
}
