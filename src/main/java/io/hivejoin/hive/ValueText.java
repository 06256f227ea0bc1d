package io.hivejoin.hive;

import io.hivejoin.text.RowWriter;
import java.time.LocalDate;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;

/** Adds values to a row as Hive spells them, without making a string of each. */
public final class ValueText {
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int FRACTION_DIGITS = 9;

  public final RowWriter row;
  // A value is spelled backwards, from the end.
  private final byte[] text = new byte[HiveDecimal.MAX_SCALE + 8];
  private int start = text.length;

  public ValueText(RowWriter row) {
    this.row = row;
  }

  public void addInteger(long value) {
    addDecimal(value, 0);
  }

  public void addDecimal(long unscaled, int scale) {
    // Only negative numbers reach as far as the least long.
    long rest = unscaled > 0 ? -unscaled : unscaled;
    for (int place = 0; place < scale; place++, rest /= 10) {
      put('0' - (int) (rest % 10));
    }
    if (scale > 0) {
      put('.');
    }
    do {
      put('0' - (int) (rest % 10));
      rest /= 10;
    } while (rest != 0);
    if (unscaled < 0) {
      put('-');
    }
    add();
  }

  public void addDate(int day) {
    if (hasFourDigitYear(day)) {
      putDate(day);
      add();
    } else {
      row.add(Date.ofEpochDay(day).toString());
    }
  }

  public void addTimestamp(long second, int nanos) {
    long day = Math.floorDiv(second, (long) SECONDS_PER_DAY);
    if (!hasFourDigitYear(day)) {
      row.add(Timestamp.ofEpochSecond(second, nanos).toString());
      return;
    }
    if (nanos > 0) {
      int fraction = nanos;
      int digits = FRACTION_DIGITS;
      for (; fraction % 10 == 0; fraction /= 10) {
        digits--;
      }
      putAfter('.', fraction, digits);
    }
    int time = (int) (second - day * SECONDS_PER_DAY);
    putAfter(':', time % 60, 2);
    putAfter(':', time / 60 % 60, 2);
    putAfter(' ', time / 3600, 2);
    putDate(day);
    add();
  }

  private static boolean hasFourDigitYear(long day) {
    return day >= FIRST_DAY && day <= LAST_DAY;
  }

  private void putDate(long day) {
    LocalDate date = LocalDate.ofEpochDay(day);
    putAfter('-', date.getDayOfMonth(), 2);
    putAfter('-', date.getMonthValue(), 2);
    putDigits(date.getYear(), 4);
  }

  private void putAfter(char mark, int value, int digits) {
    putDigits(value, digits);
    put(mark);
  }

  private void putDigits(int value, int digits) {
    for (int place = 0, rest = value; place < digits; place++, rest /= 10) {
      put('0' + rest % 10);
    }
  }

  private void put(int character) {
    text[--start] = (byte) character;
  }

  private void add() {
    row.addWritten(text, start, text.length - start);
    start = text.length;
  }
}
