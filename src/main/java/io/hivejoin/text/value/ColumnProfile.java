package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.Layout;
import io.hivejoin.text.NullWords;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Records;
import io.hivejoin.text.TypedColumn;
import org.jspecify.annotations.Nullable;

/** What all values of a column show of its type. Profiles of a table's parts add up. */
public final class ColumnProfile {
  // With this lead of words over numbers and dates, the rest of a part is not looked at.
  private static final int SURELY_WORDS = 1000;

  private enum Sort {
    ANY,
    WORD,
    /** $9.50 or 12% */
    DRESSED_NUMBER,
    /** 03/04/24 */
    UNREAD_DATE,
    NUMBER_THAT_IS_NO_DATE
  }

  private final ReadOptions options;
  private final NumberProfile numbers = new NumberProfile();
  private final DateProfile dates;
  private final Sightings<Sort> seen = new Sightings<>(Sort.class);
  private long numberCount;
  private long dateCount;
  private long lookalikeCount;
  private long wordCount;
  // It counts once, as it may stand for no value in most records.
  private byte @Nullable [] firstWord;

  public ColumnProfile(ReadOptions options) {
    this.options = options;
    dates = new DateProfile(options.givenDateFormat());
  }

  /** Takes in a column of some records of a file. */
  public void add(Records records, Layout layout, int column, int file) {
    Cell cell = new Cell(file, layout.separator());
    int place = layout.placeOf(column);
    for (int record = 0; record < records.size(); record++) {
      int field = records.field(record, place);
      if (wordCount > numberCount + dateCount + lookalikeCount + SURELY_WORDS) {
        wordCount += records.size() - record;
        return;
      }
      if (field >= 0 && (firstWord == null || !records.holds(field, firstWord))) {
        cell.set(
            records.fieldBytes(field),
            records.fieldStart(field),
            records.fieldLength(field),
            records.position(record));
        add(cell);
      }
    }
  }

  private void add(Cell cell) {
    seen.note(Sort.ANY, cell);
    if (numbers.add(cell)) {
      numberCount++;
      if (!seen.has(Sort.NUMBER_THAT_IS_NO_DATE) && !dates.addDigits(cell)) {
        seen.note(Sort.NUMBER_THAT_IS_NO_DATE, cell);
      }
    } else if (NullWords.AMONG_NUMBERS.has(cell.bytes, cell.start, cell.length)) {
      return;
    } else if (dates.add(cell)) {
      dateCount++;
    } else {
      String text = cell.text();
      Sort sort =
          Spellings.isDressedNumber(text)
              ? Sort.DRESSED_NUMBER
              : Spellings.isLikeADate(text) ? Sort.UNREAD_DATE : Sort.WORD;
      seen.note(sort, cell);
      firstWord = firstWord == null && sort == Sort.WORD ? text.getBytes(UTF_8) : firstWord;
      wordCount += sort == Sort.WORD ? 1 : 0;
      lookalikeCount += sort == Sort.WORD ? 0 : 1;
    }
  }

  /** Takes in the profile of a later part of the table. */
  public void addLater(ColumnProfile later) {
    numbers.addLater(later.numbers);
    dates.addLater(later.dates);
    seen.addLater(later.seen);
    numberCount += later.numberCount;
    dateCount += later.dateCount;
    lookalikeCount += later.lookalikeCount;
    wordCount += later.wordCount;
  }

  /**
   * Returns whether the column has numbers or dates and no word, but for {@code NA} and its like.
   */
  public boolean holdsNumbersOrDates() {
    return wordCount == 0 && numberCount + dateCount + lookalikeCount > 0;
  }

  /** Returns the first value, or null if all are NULL. */
  public @Nullable Example first() {
    return seen.has(Sort.ANY) ? seen.get(Sort.ANY) : null;
  }

  /** Returns how the values are read as a type. */
  public TypedColumn as(String name, ColumnType type) {
    return new TypedColumn(name, type, mark(), dates.pattern());
  }

  private DecimalMark mark() {
    DecimalMark given = options.givenMark();
    return given == null ? numbers.mark() : given;
  }

  public Verdict verdict() {
    long others = numberCount + dateCount + lookalikeCount;
    if (wordCount > others) {
      return Verdict.text(seen.get(Sort.WORD));
    }
    if (others == 0) {
      return seen.has(Sort.ANY) ? Verdict.text(seen.get(Sort.ANY)) : Verdict.of(ColumnType.STRING);
    }
    String asText = Verdict.sayType("STRING");
    if (seen.has(Sort.DRESSED_NUMBER)) {
      return Verdict.doubtful(
          seen.get(Sort.DRESSED_NUMBER),
          "has a sign or a unit that a number would lose; say "
              + asText
              + ", and take it off in the query with REGEXP_REPLACE and CAST");
    }
    if (wordCount > 0) {
      return Verdict.doubtful(
          seen.get(Sort.WORD),
          "stands among "
              + (dateCount > numberCount ? "dates" : "numbers")
              + "; say --null WORD if it means no value, or else "
              + asText);
    }
    if (seen.has(Sort.UNREAD_DATE)) {
      return Verdict.doubtful(
          seen.get(Sort.UNREAD_DATE),
          "is not a date that can be read; give its pattern with --date-format, as in dd/MM/yy, or say "
              + asText);
    }
    if (seen.has(Sort.NUMBER_THAT_IS_NO_DATE)) {
      return dateCount == 0
          ? numbers.verdict(mark())
          : Verdict.doubtful(
              seen.get(Sort.NUMBER_THAT_IS_NO_DATE),
              "is a number among dates; say --null WORD if it means no date, or else " + asText);
    }
    return dateCount > 0 || dates.expectsDigits()
        ? dates.verdict()
        : Verdict.doubtful(
            numbers.first(),
            "may be a date or a number; say "
                + Verdict.sayType(dates.hasTimes() ? "TIMESTAMP" : "DATE")
                + " or "
                + Verdict.sayType("BIGINT"));
  }
}
