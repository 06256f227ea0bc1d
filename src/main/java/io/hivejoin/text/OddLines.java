package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the lines that a program printed around its records, and the records that are padded. */
public final class OddLines {
  // No line of cells matches: in a box it starts with a bar, and between rules with a blank.
  private static final Pattern RULE = Pattern.compile("\\+-[-+]*\\+ *|--[-+]*- *");
  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "\\(\\d+ rows?\\)|(\\d+|No) rows? (selected|in set)(, \\d+ warnings?)?( \\([^()]*\\))?");

  private final Layout layout;
  private final boolean drawn;
  private final byte[][] header;

  public OddLines(Layout layout) {
    this.layout = layout;
    drawn = layout.drawing != Layout.Drawing.NONE;
    header =
        layout.repeatedHeader().stream().map(name -> name.getBytes(UTF_8)).toArray(byte[][]::new);
  }

  /** Returns what is odd about a record, or null. */
  public @Nullable Oddity of(Records records, int record) {
    if (header.length > 0 && holds(records, record, 0) && repeatsHeader(records, record)) {
      return Oddity.REPEATED_HEADER;
    }
    return drawn || records.width(record) < layout.requiredWidth ? ofShort(records, record) : null;
  }

  private @Nullable Oddity ofShort(Records records, int record) {
    if (records.width(record) == 1) {
      String line = records.recordText(record);
      if (drawn && RULE.matcher(line).matches()) {
        return Oddity.RULE;
      }
      if (ROW_COUNT.matcher(line).matches()) {
        return Oddity.ROW_COUNT;
      }
    }
    return layout.pads && records.width(record) < layout.requiredWidth ? Oddity.PADDED : null;
  }

  private boolean repeatsHeader(Records records, int record) {
    for (int place = 1; place < header.length; place++) {
      if (!holds(records, record, place)) {
        return false;
      }
    }
    return records.filledWidth(record) <= header.length;
  }

  private boolean holds(Records records, int record, int place) {
    int field = records.field(record, place);
    return field < 0 ? header[place].length == 0 : records.holds(field, header[place]);
  }
}
