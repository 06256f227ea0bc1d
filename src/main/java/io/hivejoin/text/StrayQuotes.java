package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Finds records that mean something else if their quotes are not those of RFC 4180. */
final class StrayQuotes {
  private static final Pattern LINE_END = Pattern.compile("[\r\n]+");

  private final Layout layout;
  private final RecordScanner withoutQuotes;
  private final Records lines = new Records();

  StrayQuotes(Layout layout) {
    this.layout = layout;
    this.withoutQuotes = new RecordScanner(layout.withQuotes(Quotes.NONE));
  }

  static boolean hasBackslashBeforeQuote(Records records, int record) {
    return records.recordText(record).contains("\\\"");
  }

  /** Returns whether most lines inside a record's quotes are as its first line would be alone. */
  boolean swallowRecords(Records records, int record) {
    if (layout.width < 2) {
      return false;
    }
    Iterator<String> text =
        Splitter.on(LINE_END).omitEmptyStrings().split(records.recordText(record)).iterator();
    String first = text.next();
    List<@Nullable String> model = fieldsOf(first);
    int lead = 0;
    while (model.size() == layout.width && text.hasNext()) {
      String line = text.next();
      lead += isAlike(fieldsOf(line), model) && isProse(line) == isProse(first) ? 1 : -1;
    }
    return lead > 0;
  }

  private List<@Nullable String> fieldsOf(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    lines.reset(bytes, 0);
    withoutQuotes.scan(lines, 0, bytes.length, true);
    return lines.values(0);
  }

  /** Records that are alike have their numbers in the same places. */
  private static boolean isAlike(List<@Nullable String> fields, List<@Nullable String> model) {
    return fields.size() == model.size()
        && IntStream.range(0, model.size())
            .allMatch(
                place -> {
                  String usual = model.get(place);
                  String found = fields.get(place);
                  return usual == null
                      || found == null
                      || usual.startsWith("\"")
                      || NumberUtils.isParsable(usual) == NumberUtils.isParsable(found);
                });
  }

  /** In a sentence or an address, a blank follows each comma. */
  private boolean isProse(String line) {
    String separator = layout.separator.text();
    return !separator.isEmpty()
        && StringUtils.countMatches(line, separator)
            == StringUtils.countMatches(line, separator + " ");
  }
}
