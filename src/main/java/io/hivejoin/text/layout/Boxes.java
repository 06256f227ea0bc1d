package io.hivejoin.text.layout;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads a table in a box, as Beeline, mysql, sqlite and DuckDB draw it. */
final class Boxes {
  private static final Separator UPRIGHT = Separator.parse("│");
  private static final Pattern TOP_OF_DASHES = Pattern.compile("\\+-[-+]*\\+");
  private static final Pattern TOP_OF_LINES = Pattern.compile("[┌╭┏╔╒][─━═][\\u2500-\\u257F]+ *");
  private static final Pattern DUCKDB_TYPES = Pattern.compile("│[ │]*[a-z\"][^│]*│.*");
  private static final Pattern DUCKDB_FOOTER =
      Pattern.compile("[│ ]*\\d+ (rows?|columns?)( +\\d+ columns?)?[│ ]*");
  private static final Pattern DUCKDB_CUT = Pattern.compile("…|│ +· +│|\\d shown\\)");

  private final FileStart start;
  private final ReadOptions given;

  Boxes(FileStart start, ReadOptions given) {
    this.start = start;
    this.given = given;
  }

  /** Beeline up to 2.1 draws one joint too many. */
  static boolean isTop(String line, String cells) {
    int extra = StringUtils.countMatches(line, '+') - StringUtils.countMatches(cells, '|');
    return isTopOfLines(line)
        || (cells.startsWith("|")
            && TOP_OF_DASHES.matcher(line.trim()).matches()
            && (extra == 0 || extra == 1));
  }

  static boolean isTopOfLines(String line) {
    return TOP_OF_LINES.matcher(line).matches();
  }

  Sample cells(int top) {
    int names = start.nextLine(top);
    int third = start.nextLine(names);
    int fourth = start.nextLine(third);
    boolean ofLines = isTopOfLines(start.line(top));
    boolean header =
        ofLines
            || (start.line(third).equals(start.line(top)) && start.line(fourth).matches("[|+].*"));
    List<String> drawnLines = Collections.emptyList();
    if (ofLines && !start.line(names).startsWith("│")) {
      throw Drawings.unknown(start, top);
    } else if (ofLines && !start.line(third).startsWith("├─")) {
      if (!DUCKDB_TYPES.matcher(start.line(third)).matches()
          || !start.line(fourth).startsWith("├─")) {
        throw Drawings.unknown(start, top);
      }
      drawnLines = drawnByDuckDb(names, third);
    } else if (header) {
      refuseRowsOfSeveralLines(names, third);
    }
    return Drawings.cells(
        start,
        names,
        (header ? given.over(ReadOptions.NONE.header(true)) : given).nullWord("NULL"),
        Layout.of(ofLines ? UPRIGHT : Separator.PIPE).withDrawing(Layout.Drawing.BOX, drawnLines));
  }

  /** Returns the line of types and the footer. Only a box's end shows that nothing is left out. */
  private List<String> drawnByDuckDb(int names, int types) {
    List<String> drawn = new ArrayList<>(Collections.singleton(start.line(types)));
    int rules = 0;
    for (int at = names; at < start.text.length; at = start.nextLine(at)) {
      String line = start.line(at);
      if (!start.whole || DUCKDB_CUT.matcher(line).find()) {
        throw new BadInputException(
            start.where(at)
                + "DuckDB's box may leave out rows, columns and the ends of values; "
                + Drawings.AS_CSV);
      }
      rules += isRule(line) ? 1 : 0;
      if (DUCKDB_FOOTER.matcher(line).matches() && (rules > 1 || line.contains(" 0 rows"))) {
        drawn.add(line);
      }
    }
    return drawn;
  }

  /** Where a value has a line break, sqlite puts a rule after each row. */
  private void refuseRowsOfSeveralLines(int names, int firstRule) {
    String header = start.line(names);
    boolean rowsAreRuled = false;
    int spread = -1;
    boolean afterRow = false;
    boolean afterRuledRow = false;
    for (int at = firstRule; at < start.text.length; at = start.nextLine(at)) {
      String line = start.line(at);
      boolean row = line.charAt(0) == header.charAt(0) && !header.startsWith(line);
      rowsAreRuled |= row && afterRuledRow;
      spread = spread < 0 && row && afterRow ? at : spread;
      afterRuledRow = afterRow && isRule(line);
      afterRow = row;
    }
    if (rowsAreRuled && (spread >= 0 || !start.whole)) {
      throw new BadInputException(
          start.where(spread < 0 ? firstRule : spread)
              + "rules stand between the rows, so a row may have several lines; "
              + Drawings.AS_CSV);
    }
  }

  private static boolean isRule(String line) {
    return StringUtils.startsWithAny(line, "+-", "├", "└");
  }
}
