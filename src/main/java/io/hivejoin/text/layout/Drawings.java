package io.hivejoin.text.layout;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Recognizes the tables that programs draw for people, by the rule at their header. */
final class Drawings {
  static final String AS_CSV = "export the table as CSV";

  private static final Separator GAP = Separator.parse("  ");
  private static final Pattern OPEN_RULE = Pattern.compile("--[-+]*-");
  private static final Pattern MARKDOWN_RULE = Pattern.compile(" *:?-+:? *");
  private static final Pattern ROW_COUNT = Pattern.compile("\\((\\d{1,9}) rows?\\)");
  private static final Pattern UNKNOWN_RULE = Pattern.compile(" *─{2,}[┼┬][─┼┬]* *");
  // The terminal's table draws no longer rule, whatever its values.
  private static final int LONGEST_RULE = 60;

  private final FileStart start;
  private final ReadOptions given;

  Drawings(FileStart start, ReadOptions given) {
    this.start = start;
    this.given = given;
  }

  /** Returns the cells of a table that starts at a line, or null if none does. */
  @Nullable Sample find(int line) {
    Separator separator = given.givenSeparator();
    if (separator != null && !separator.equals(Separator.PIPE)) {
      return null;
    }
    int top = topOfTable(line);
    int second = start.nextLine(top);
    String names = start.line(top);
    String rule = start.line(second);
    if (Boxes.isTop(names, rule)) {
      return new Boxes(start, given).cells(top);
    }
    if (isOpenRule(rule, names)) {
      return counted(headed(top, Separator.PIPE, Layout.Drawing.RULES));
    }
    if (isMarkdownRule(rule, names)) {
      boolean sides = names.startsWith("|") && names.trim().endsWith("|");
      return headed(top, Separator.PIPE, sides ? Layout.Drawing.BOX : Layout.Drawing.RULES, rule);
    }
    return separator != null || given.saysNoHeader() ? null : underlined(top, second);
  }

  /**
   * A prompt, a title or a few lines of a log may stand above a table with sides and a header.
   * Returns the line if none is found.
   */
  private int topOfTable(int line) {
    int quotes = 0;
    int at = line;
    for (int count = 0; count < Headers.REACH && at < start.text.length; count++) {
      String text = start.line(at);
      int second = start.nextLine(at);
      if (StringUtils.startsWithAny(text, "+-", "|") || Boxes.isTopOfLines(text)) {
        String next = start.line(second);
        boolean headed =
            text.startsWith("|")
                ? isMarkdownRule(next, text)
                : Boxes.isTop(text, next)
                    && (Boxes.isTopOfLines(text)
                        || text.equals(start.line(start.nextLine(second))));
        return quotes % 2 == 0 && headed ? at : line;
      }
      quotes += StringUtils.countMatches(text, '"');
      at = second;
    }
    return line;
  }

  /** Dashes alone may be a value, unless the name above them is padded as psql pads it. */
  private static boolean isOpenRule(String line, String names) {
    int joints = StringUtils.countMatches(line, '+');
    return OPEN_RULE.matcher(line.trim()).matches()
        && joints == StringUtils.countMatches(names, '|')
        && (joints > 0 || (names.startsWith(" ") && line.length() >= names.trim().length() + 2));
  }

  /** With no sides, colon or padding, {@code ---|---} may as well be a record. */
  private static boolean isMarkdownRule(String line, String names) {
    String[] cells = withoutSides(line);
    return line.contains("|")
        && cells.length == withoutSides(names).length
        && Arrays.stream(cells).allMatch(cell -> MARKDOWN_RULE.matcher(cell).matches())
        && ((names.startsWith("|") && line.startsWith("|"))
            || (line.contains("--") && line.contains(":"))
            || (names.contains(" | ")
                && Arrays.stream(cells).allMatch(cell -> cell.contains("---"))));
  }

  private static String[] withoutSides(String line) {
    return StringUtils.removeEnd(StringUtils.removeStart(line.trim(), "|"), "|").split("\\|", -1);
  }

  /** Reads columns that stand two blanks apart, and refuses other dashes that underline names. */
  private @Nullable Sample underlined(int top, int second) {
    String names = start.line(top).trim();
    String rule = start.line(second);
    if (UNKNOWN_RULE.matcher(rule).matches()) {
      throw unknown(start, second);
    }
    if (!rule.startsWith("-") || !StringUtils.containsOnly(rule, "- \t,;|")) {
      return null;
    }
    String[] dashes = StringUtils.split(rule, " \t,;|");
    if (rule.trim().equals(String.join(GAP.text(), dashes))
        && dashes.length > 1
        && underline(dashes, names.split(" {2,}"))) {
      refuseBlankLines(second);
      return headed(top, GAP, Layout.Drawing.COLUMNS, rule);
    }
    boolean mayBeRule =
        dashes.length == 1
            ? rule.trim().equals(dashes[0]) && isAsWideAsItsColumn(top, second)
            : rule.contains("---")
                && underline(
                    dashes, names.split(rule.trim().matches("[- ]*") ? " +" : " *[\t,;|] *"));
    if (mayBeRule) {
      throw new BadInputException(
          start.where(second)
              + "the dashes may be a rule under the header or a record. Delete the line if it is a rule; if it is a record, name the separator with --separator (none, for one column)");
    }
    return null;
  }

  private static boolean underline(String[] dashes, String[] names) {
    boolean covered = dashes.length == names.length;
    for (int column = 0; covered && column < names.length; column++) {
      covered = names[column].length() <= dashes[column].length();
    }
    return covered;
  }

  private boolean isAsWideAsItsColumn(int top, int rule) {
    int width = start.line(rule).trim().length();
    boolean reached = !start.whole;
    for (int at = top; at < start.text.length; at = start.nextLine(at)) {
      String line = start.line(at).trim();
      if (Math.min(line.length(), LONGEST_RULE) > width) {
        return false;
      }
      // A character beyond ASCII may take two cells.
      reached |= at != rule && line.chars().map(one -> one < 0x80 ? 1 : 2).sum() >= width;
    }
    return reached;
  }

  /** Where a value has a line break, sqlite puts a blank line after each row. */
  private void refuseBlankLines(int rule) {
    for (int at = rule, next = start.nextLine(at);
        next < start.text.length;
        at = next, next = start.nextLine(at)) {
      if (next != start.lineAfter(at)) {
        throw new BadInputException(
            start.where(start.lineAfter(at))
                + "a blank line stands in a table of aligned columns, so its lines may not be its rows; "
                + AS_CSV);
      }
    }
  }

  static BadInputException unknown(FileStart start, int rule) {
    return new BadInputException(
        start.where(rule) + "a table is drawn in a way that cannot be read; " + AS_CSV);
  }

  private Sample headed(int from, Separator separator, Layout.Drawing drawing, String... rule) {
    return cells(
        start,
        from,
        given.over(ReadOptions.NONE.header(true)),
        Layout.of(separator).withDrawing(drawing, Arrays.asList(rule)));
  }

  static Sample cells(FileStart start, int from, ReadOptions given, Layout drawn) {
    ReadOptions options =
        given.over(ReadOptions.NONE.quotes("none")).separator(drawn.separator().name());
    return new Sample(start, from, options, drawn.withOptions(options));
  }

  /** psql spreads a value with a line break over lines that look like records. */
  private Sample counted(Sample cells) {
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
