package io.hivejoin.text.layout;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Recognizes the tables that Beeline, mysql and psql print, by the rule at their header. */
final class Drawings {
  private static final Pattern BOX_RULE = Pattern.compile("\\+-[-+]*\\+");
  private static final Pattern OPEN_RULE = Pattern.compile("--[-+]*-");
  private static final Pattern ROW_COUNT = Pattern.compile("\\((\\d{1,9}) rows?\\)");

  private Drawings() {}

  /** Returns the cells of a table that starts at a line, or null if none does. */
  static @Nullable Sample find(FileStart start, int line, ReadOptions given) {
    Separator separator = given.givenSeparator();
    if (separator != null && !separator.equals(Separator.PIPE)) {
      return null;
    }
    int top = topOfBox(start, line);
    int second = start.nextLine(top);
    int third = start.nextLine(second);
    ReadOptions options = given.over(ReadOptions.NONE.separator("|").quotes("none"));
    ReadOptions headed = options.over(ReadOptions.NONE.header(true));
    if (isBoxRule(start.line(top), start.line(second))) {
      boolean header =
          start.line(third).equals(start.line(top))
              && start.line(start.nextLine(third)).matches("[|+].*");
      return cells(start, second, (header ? headed : options).nullWord("NULL"), Layout.Drawing.BOX);
    }
    return isOpenRule(start.line(second), start.line(top))
        ? counted(cells(start, top, headed, Layout.Drawing.RULES), start)
        : null;
  }

  /**
   * A prompt or a few lines of a log may stand above a box with a header. Returns the line if none
   * is found.
   */
  private static int topOfBox(FileStart start, int line) {
    int quotes = 0;
    int at = line;
    for (int count = 0; count < Headers.REACH && at < start.text.length; count++) {
      String text = start.line(at);

      if (text.startsWith("+-")) {
        int second = start.nextLine(at);
        return quotes % 2 == 0
                && isBoxRule(text, start.line(second))
                && text.equals(start.line(start.nextLine(second)))
            ? at
            : line;
      }
      quotes += StringUtils.countMatches(text, '"');
      at = start.nextLine(at);
    }
    return line;
  }

  /** Beeline up to 2.1 draws one joint too many. */
  private static boolean isBoxRule(String line, String cells) {
    int extra = StringUtils.countMatches(line, '+') - StringUtils.countMatches(cells, '|');
    return cells.startsWith("|")
        && BOX_RULE.matcher(line.trim()).matches()
        && (extra == 0 || extra == 1);
  }

  /** Dashes alone may be a value, unless the name above them is padded as psql pads it. */
  private static boolean isOpenRule(String line, String names) {
    int joints = StringUtils.countMatches(line, '+');
    return OPEN_RULE.matcher(line.trim()).matches()
        && joints == StringUtils.countMatches(names, '|')
        && (joints > 0 || (names.startsWith(" ") && line.length() >= names.trim().length() + 2));
  }

  private static Sample cells(
      FileStart start, int from, ReadOptions options, Layout.Drawing drawing) {
    return new Sample(
        start, from, options, Layout.of(Separator.PIPE).withOptions(options).withDrawing(drawing));
  }

  /** psql spreads a value with a line break over lines that look like records. */
  private static Sample counted(Sample cells, FileStart start) {
    if (start.whole && cells.size() > 0 && cells.size() < FileStart.LINES) {
      int last = start.nextLine((int) cells.records.position(cells.size() - 1));
      Matcher count = ROW_COUNT.matcher(start.line(last));
      long lines = cells.below(0).count();
      boolean oneTable = lines == cells.size() - 1;
      if (oneTable && count.matches() && Integer.parseInt(count.group(1)) < lines) {
        throw new BadInputException(
            start.where(last)
                + "the table has more lines than its "
                + count.group()
                + ", as a value holds a line break; export it with psql --csv");
      }
    }
    return cells;
  }
}
