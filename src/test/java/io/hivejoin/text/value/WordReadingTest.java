package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.text.DecimalMark;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Numbers and dates that are read a word at a time come out as Java's own parsers have them. */
class WordReadingTest {
  @Test
  void numbers() {
    Random random = new Random(1);
    NumberReader reader = new NumberReader(DecimalMark.PLAIN);
    String alphabet = "01234567890123456789..-/:é";
    for (int trial = 0; trial < 100_000; trial++) {
      StringBuilder text = new StringBuilder();
      random
          .ints(random.nextInt(11), 0, alphabet.length())
          .forEach(at -> text.append(alphabet.charAt(at)));
      byte[] bytes = ("7" + text + "77").getBytes(UTF_8);

      boolean read = reader.readShort(bytes, 1, bytes.length - 3);

      assertThat(read).as("%s", text).isEqualTo(text.toString().matches("-?\\d+(\\.\\d+)?"));
      if (read) {
        assertThat(BigDecimal.valueOf(reader.unscaled, reader.scale))
            .isEqualTo(new BigDecimal(text.toString()));
      }
    }
  }

  @Test
  void dates() {
    Random random = new Random(2);
    MomentReader reader = new MomentReader("");
    for (int trial = 0; trial < 20_000; trial++) {
      int year = trial < 1000 ? 9999 * (trial % 2) : random.nextInt(10_000);
      int month = random.nextInt(14);
      int day = trial % 2 == 0 ? random.nextInt(33) : 28 + random.nextInt(5);
      String text = String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day);

      boolean read = reader.read(text.getBytes(UTF_8), 0, text.length());

      assertThat(read)
          .as(text)
          .isEqualTo(
              year > 0 && month > 0 && month < 13 && YearMonth.of(year, month).isValidDay(day));
      if (read) {
        assertThat(reader.second / MomentReader.DAY).isEqualTo(LocalDate.parse(text).toEpochDay());
      }
    }
  }
}
