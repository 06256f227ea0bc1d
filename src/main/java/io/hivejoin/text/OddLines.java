package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Tells the lines that a program printed around its records, and the records that are padded. */
public final class OddLines {
  // No line of cells matches: in a box it starts with a bar, and between rules with a blank.
  private static final Pattern RULE =
      Pattern.compile("\\+-[-+]*\\+ *|--[-+]*- *|[┌╭├└╰][\\u2500-\\u257F]+ *");
  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "\\(\\d+ rows?\\)|(\\d+|No) rows? (selected|in set)(, \\d+ warnings?)?( \\([^()]*\\))?");

  private final Layout layout;
  private final boolean drawn;
  private final List<String> drawnLines;
  private final long totalsAt;
  private final Set<String> topLines;
  // A bit for the length of each, with or without a byte order mark.
  private final long topLengths;
  private final List<String> header;
  // For each first byte of a name, in either case, a bit for the name's length.
  private final long[] nameLengths = new long[256];

  public OddLines(Layout layout) {
    this.layout = layout;
    drawn = layout.drawing != Layout.Drawing.NONE;
    drawnLines = layout.drawnLines();
    totalsAt = layout.totalsAt();
    topLines = new HashSet<>(layout.topLines());
    topLengths =
        topLines.stream()
            .mapToLong(line -> Long.rotateLeft(0b1001, line.getBytes(UTF_8).length))
            .reduce(0, (some, more) -> some | more);
    header = plain(layout.repeatedHeader());
    for (String name : layout.repeatedHeader()) {
      byte[] bytes = name.getBytes(UTF_8);
      nameLengths[bytes.length == 0 ? 0 : (bytes[0] | 0x20) & 0xFF] |= 1L << bytes.length;
    }
  }

  /** Returns what is odd about a record, or null. */
  public @Nullable Oddity of(Records records, int record) {
    if (totalsAt >= 0 && records.position(record) == totalsAt) {
      return Oddity.TOTALS;
    }
    if (!header.isEmpty() && mayStartWithName(records, record)) {
      Oddity oddity = ofNames(records, record);
      if (oddity != null) {
        return oddity;
      }
    }
    if (topLengths != 0 && isTopLine(records, record)) {
      return Oddity.REPEATED_TITLE;
    }
    return drawn || records.width(record) < layout.requiredWidth ? ofShort(records, record) : null;
  }

  private @Nullable Oddity ofShort(Records records, int record) {
    if (!drawnLines.isEmpty() && drawnLines.contains(records.recordText(record))) {
      return Oddity.RULE;
    }
    if (records.filledWidth(record) == 1) {
      String line = records.recordText(record);
      if (drawn && layout.drawing != Layout.Drawing.COLUMNS && RULE.matcher(line).matches()) {
        return Oddity.RULE;
      }
      if (ROW_COUNT.matcher(line).matches()) {
        return Oddity.ROW_COUNT;
      }
    }
    return layout.pads && records.width(record) < layout.requiredWidth ? Oddity.PADDED : null;
  }

  private boolean isTopLine(Records records, int record) {
    return (topLengths & 1L << records.length(record)) != 0
        && topLines.contains(StringUtils.removeStart(records.recordText(record), "\uFEFF"));
  }

  private boolean mayStartWithName(Records records, int record) {
    int field = records.field(record, 0);
    int length = field < 0 ? 0 : records.fieldLength(field);
    int first =
        length == 0 ? 0 : (records.fieldBytes(field)[records.fieldStart(field)] | 0x20) & 0xFF;
    return (nameLengths[first] & 1L << length) != 0;
  }

  private @Nullable Oddity ofNames(Records records, int record) {
    if (!header.contains(plain(records.value(record, 0)))) {
      return null;
    }
    List<String> names = plain(records.values(record));
    if (names.equals(header)) {
      return Oddity.REPEATED_HEADER;
    }
    return names.size() == header.size() && names.containsAll(header)
        ? Oddity.REORDERED_HEADER
        : null;
  }

  /** Returns names in lower case, without the empty ones at the end. */
  private static List<String> plain(List<? extends @Nullable String> cells) {
    List<String> names = cells.stream().map(OddLines::plain).collect(toList());
    int size = names.size();
    while (size > 0 && names.get(size - 1).isEmpty()) {
      size--;
    }
    return names.subList(0, size);
  }

  private static String plain(@Nullable String cell) {
    return cell == null ? "" : cell.toLowerCase(Locale.ROOT);
  }
}
