package io.hivejoin.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.WrongCallException;
import java.time.LocalDate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "20240301",
        "2024-3-1",
        "2024/03/01",
        "2024.03.01",
        "2024年3月1日",
        "2024年3月1日 下午3:05",
        "2024-03-01T23:59:59.5+08:00",
        "20240301083000",
        "1 March 2024",
        "01-MAR-2024",
        "Fri, Mar 1st, 2024 8:30 PM"
      })
  void spellingMeansOneDay(String text) {
    assertThat(new Dates("").parse(text)).isEqualTo(LocalDate.of(2024, 3, 1));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "03/04/2024",
        "13/04/2024",
        "1-Mar-24",
        "2023-02-29",
        "2024-13-01",
        "2024-03",
        "1709251200",
        "2024-03-01 soon",
        ""
      })
  void othersAreNotGuessed(String text) {
    assertThat(new Dates("").parse(text)).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "dd/MM/yyyy, 1/3/2024",
    "MM/DD/YYYY, 03/01/2024 08:30",
    "%d.%m.%Y, 01.03.2024",
    "dd/mm/yy, 01/03/24",
    "yyyy-dd-MM, 2024-01-03"
  })
  void formatSettlesIt(String format, String text) {
    assertThat(new Dates(format).parse(text)).isEqualTo(LocalDate.of(2024, 3, 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MM/yyyy", "dd/MM/yyyy]", "dd/pMddn/y"})
  void otherFormatsAreRefused(String format) {
    assertThatThrownBy(() -> new Dates(format)).isInstanceOf(WrongCallException.class);
  }
}
