package io.hivejoin.text.value;

import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.NullWords;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tests whether the numbers of a record are the sums of those above it. */
public final class Totals {
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)(?:(?:grand|sub)[- ]?)?(?:totals?|totale|totaal|totalt|sum|summa|suma|somme)(?: général| general)?[:：]?"
              + "|(?:(?:gesamt|zwischen|end)?summe|gesamt(?:ergebnis)?|insgesamt|razem|итого|всего"
              + "|[合总總小共] ?[计計]|総計|总和|합계|총계)[:：]?");
  // Without a label, fewer digits agree by chance too often, as in 1, 2, 3.
  private static final int TELLING_DIGITS = 4;
  // Without a label, a sum this many times too large ends the reading.
  private static final BigDecimal HOPELESS = BigDecimal.valueOf(100);

  /** One number of the record, read with one decimal mark. */
  private static final class Sum {
    final NumberReader reader;
    final BigDecimal stated;
    BigDecimal all = BigDecimal.ZERO;
    BigDecimal unlabelled = BigDecimal.ZERO;
    long terms;

    Sum(NumberReader reader, BigDecimal stated) {
      this.reader = reader;
      this.stated = stated;
    }

    boolean add(String value, boolean labelled) {
      BigDecimal number = reader.read(value);
      if (number != null) {
        all = all.add(number);
        unlabelled = labelled ? unlabelled : unlabelled.add(number);
        terms += number.signum() == 0 ? 0 : 1;
      }
      return number != null;
    }

    /** A total may be rounded, or show the noise of floating point. */
    boolean states(BigDecimal sum) {
      int scale = Math.min(6, Math.max(0, stated.scale()));
      return sum.setScale(scale, RoundingMode.HALF_UP)
              .compareTo(stated.setScale(scale, RoundingMode.HALF_UP))
          == 0;
    }
  }

  private final boolean labelled;
  private final List<Integer> places = new ArrayList<>();
  private final List<List<Sum>> sums = new ArrayList<>();

  public Totals(List<@Nullable String> record) {
    labelled = hasLabel(record);
    for (int place = 0; place < record.size(); place++) {
      String value = record.get(place);
      List<Sum> readings = new ArrayList<>();
      for (DecimalMark mark : new DecimalMark[] {DecimalMark.POINT, DecimalMark.COMMA}) {
        NumberReader reader = new NumberReader(mark);
        BigDecimal stated = value == null ? null : reader.read(value);
        if (stated != null && stated.signum() != 0) {
          readings.add(new Sum(reader, stated));
        }
      }
      if (!readings.isEmpty()) {
        places.add(place);
        sums.add(readings);
      }
    }
  }

  /** Returns whether a field is a word for a total. */
  public static boolean hasLabel(List<@Nullable String> record) {
    return record.stream().anyMatch(value -> value != null && LABEL.matcher(value).matches());
  }

  /** Returns false once no further record can make this a totals row. */
  public boolean isPossible() {
    return labelled
        ? sums.stream().anyMatch(readings -> !readings.isEmpty())
        : sums.stream().noneMatch(List::isEmpty)
            && sums.stream()
                    .mapToInt(readings -> readings.get(0).stated.stripTrailingZeros().precision())
                    .sum()
                >= TELLING_DIGITS;
  }

  /** Takes in a record from above. */
  public void add(List<@Nullable String> above) {
    boolean subtotal = labelled && hasLabel(above);
    for (int index = 0; index < places.size(); index++) {
      int place = places.get(index);
      String value = place < above.size() ? above.get(place) : null;
      if (value != null && !NullWords.AMONG_NUMBERS.has(value)) {
        sums.get(index).removeIf(sum -> !sum.add(value, subtotal) || isHopeless(sum));
      }
    }
  }

  private boolean isHopeless(Sum sum) {
    return !labelled && sum.all.abs().compareTo(sum.stated.abs().multiply(HOPELESS)) > 0;
  }

  /** Beside a label one sum is enough, as other columns may have means or counts. */
  public boolean addUp() {
    return labelled
        ? sums.stream().flatMap(List::stream).anyMatch(sum -> sum.states(sum.all))
        : isPossible()
            && sums.stream()
                .allMatch(
                    readings ->
                        readings.stream().anyMatch(sum -> sum.terms > 1 && sum.states(sum.all)));
  }

  /** Returns whether they add up only without the records above that have a label too. */
  public boolean addUpWithoutSubtotals() {
    return labelled
        && !addUp()
        && sums.stream().flatMap(List::stream).anyMatch(sum -> sum.states(sum.unlabelled));
  }
}
