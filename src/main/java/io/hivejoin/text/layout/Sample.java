package io.hivejoin.text.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.FieldRules;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Limits;
import io.hivejoin.text.NullWords;
import io.hivejoin.text.OddLines;
import io.hivejoin.text.Oddity;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.RecordChecker;
import io.hivejoin.text.RecordScanner;
import io.hivejoin.text.Records;
import io.hivejoin.text.Separator;
import io.hivejoin.text.value.Spellings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The first records of a file, cut by one separator. */
final class Sample {
  private static final int MOST_FIELDS = 1 << 19;
  private static final int LONGEST_TOP_LINE = 200;

  final FileStart start;
  // The offset after the preamble.
  final int from;
  // What the user said, and what the preamble adds to that.
  final ReadOptions options;
  final Separator separator;
  final Records records = new Records();
  private final Layout dialect;
  private final Map<Integer, List<String>> cellsByRecord = new HashMap<>();

  Sample(FileStart start, int from, ReadOptions options, Layout dialect) {
    this.start = start;
    this.from = from;
    this.options = options;
    this.dialect = dialect;
    this.separator = dialect.separator();
    RecordScanner scanner = new RecordScanner(dialect);
    OddLines oddLines =
        new OddLines(dialect.withWidth(0, separator.equals(Separator.PIPE) ? 2 : 0, ""));
    records.reset(start.text, 0);
    int at = from;
    while (at < start.text.length
        && size() < FileStart.LINES
        && records.fieldCount() < MOST_FIELDS) {
      int fields = records.fieldCount();
      at = scanner.scan(records, at, start.text.length, start.whole);
      if (at == RecordScanner.INCOMPLETE) {
        break;
      }
      Oddity oddity = oddLines.of(records, size() - 1);
      if (records.filledWidth(size() - 1) == 0 || (oddity != null && oddity != Oddity.PADDED)) {
        records.truncate(size() - 1);
        records.truncateFields(fields);
      }
    }
    new FieldRules(dialect).apply(records);
  }

  Sample cutBy(Separator other) {
    return cutBy(dialect.withSeparator(other));
  }

  Sample cutBy(Layout other) {
    return new Sample(start, from, options, other);
  }

  /** Cuts by the given separator, else by the one that most records agree on, else by blanks. */
  Sample cut() {
    Separator given = options.givenSeparator();
    Sample cut = given == null ? Separators.byVote(this) : cutBy(given);
    if (cut.size() == 0 && !start.whole) {
      throw new BadInputException(start.where(from) + Limits.TOO_LONG);
    }
    for (int record = 0; record < cut.size(); record++) {
      if (cut.records.isTooWide(record) && !cut.separator.isBlanks()) {
        throw new BadInputException(cut.where(record) + Limits.TOO_WIDE);
      }
    }
    return cut;
  }

  /** Returns how many records have each width. */
  int[] countWidths(IntPredicate counted) {
    int[] counts = new int[IntStream.range(0, size()).map(records::width).max().orElse(0) + 1];
    IntStream.range(0, size()).filter(counted).forEach(record -> counts[records.width(record)]++);
    return counts;
  }

  /** Returns the commonest width. A tie goes to {@code preferred}, then to the first seen. */
  int commonestWidth(int preferred) {
    int[] counts = countWidths(record -> true);
    int best = preferred < counts.length ? preferred : 0;
    for (int record = 0; record < size(); record++) {
      best = counts[records.width(record)] > counts[best] ? records.width(record) : best;
    }
    return best;
  }

  /** Returns whether a line has as many fields as the records have. */
  boolean isUsualLine(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    Records alone = new Records();
    alone.reset(bytes, 0);
    new RecordScanner(dialect).scan(alone, 0, bytes.length, true);
    return alone.width(0) == commonestWidth(alone.width(0));
  }

  /** Returns a width without the trailing columns that are empty from a record on. */
  int withoutEmptyColumns(int width, int first) {
    return Math.min(
        width, IntStream.range(first, size()).map(records::filledWidth).max().orElse(0));
  }

  int size() {
    return records.size();
  }

  /** Returns the records after one (-1 for all), but for those that repeat it. */
  IntStream below(int record) {
    IntStream later = IntStream.range(record + 1, size());
    if (record < 0) {
      return later;
    }
    List<String> cells = cells(record);
    String first = cell(record, 0);
    return later.filter(other -> !cell(other, 0).equals(first) || !cells(other).equals(cells));
  }

  /** Returns the values below a record at a place, without NULLs and the words for them. */
  Stream<String> valuesBelow(int record, int place) {
    return below(record)
        .mapToObj(other -> cell(other, place))
        .filter(value -> !value.isEmpty() && !NullWords.AMONG_NUMBERS.has(value));
  }

  /** Returns whether there are values below a record at a place, and all pass a test. */
  boolean allBelow(int record, int place, Predicate<String> test) {
    return valuesBelow(record, place).findAny().isPresent()
        && valuesBelow(record, place).allMatch(test);
  }

  boolean hasNumbersOrDatesBelow(int record, int place) {
    return allBelow(record, place, Spellings::isNumberOrDate);
  }

  /** Returns the values of a record, with the empty text for NULL. */
  List<String> cells(int record) {
    return cellsByRecord.computeIfAbsent(
        record,
        first ->
            IntStream.range(0, records.width(record))
                .mapToObj(place -> cell(record, place))
                .collect(toList()));
  }

  String cell(int record, int place) {
    return StringUtils.defaultString(records.value(record, place));
  }

  int filledFields(int record) {
    return (int)
        IntStream.range(0, records.width(record))
            .filter(place -> records.field(record, place) >= 0)
            .count();
  }

  /** Returns the start of a message about a record, as in {@code family.txt:3: }. */
  String where(int record) {
    return start.where(records.position(record));
  }

  String excerpt(int record) {
    return Excerpt.of(records.recordText(record));
  }

  /** Returns the lines of the preamble. */
  List<String> preamble() {
    List<String> lines = new ArrayList<>();
    int end = start.filledLine(from);
    for (int at = start.filledLine(0);
        at < from && start.nextLine(at) <= end;
        at = start.nextLine(at)) {
      lines.add(start.line(at));
    }
    return lines;
  }

  /** Fails if one of the first records is not text, as no name can be found in it then. */
  void requireText(int count) {
    for (int record = 0; record < Math.min(count, size()); record++) {
      if (RecordChecker.isMisencoded(records, record)) {
        throw new BadInputException(
            where(record)
                + "not "
                + start.encoding.name()
                + " text; "
                + RecordChecker.ENCODING_REMEDY);
      }
    }
  }

  /** Starts the layout of the file, whose data follows the record {@code header} (-1 for none). */
  Layout layout(int header) {
    requireText(header + 1);
    boolean headed = header >= 0;
    Layout layout =
        dialect
            .withStart(
                start.encoding,
                headed ? start.after(records.start(header) + records.length(header)) : from,
                headed)
            .withSplittable(
                start.encoding.equals(UTF_8)
                    && IntStream.range(header + 1, size()).noneMatch(records::crossesLines));
    return headed && (isDrawn() || Headers.cannotBeData(this, header))
        ? layout.withRepeatedHeader(cells(header)).withTopLines(topLines(header))
        : layout;
  }

  /** Files that were put end to end repeat them with their header. A layout has room for a few. */
  private List<String> topLines(int header) {
    return Stream.concat(
            isDrawn() ? Stream.empty() : preamble().stream(),
            IntStream.range(0, header).mapToObj(title -> start.line(records.start(title))))
        .filter(line -> line.length() <= LONGEST_TOP_LINE)
        .limit(Headers.REACH)
        .collect(toList());
  }

  boolean isDrawn() {
    return dialect.drawing() != Layout.Drawing.NONE;
  }

  /** Returns the mean bytes of a record, with its line end. */
  double bytesPerRecord() {
    return size() == 0
        ? 1
        : (records.position(size() - 1) - from + records.length(size() - 1) + 1.0) / size();
  }
}
