package io.hivejoin.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          20.50            | 20,5             | 0    | true
          1.0E10           | 10000000000      | 0    | true
          -0.0             | 0                | 0    | true
          .5               | 0.5              | 0    | true
          0.1              | 0,4              | 0.3  | true
          0.1              | 0,41             | 0.3  | false
          9007199254740993 | 9007199254740992 | 0    | false
          007              | 7                | 0    | false
          12E3             | 12000            | 0    | false
          1,5              | 1.5              | 0    | false
          1.2340           | 1.234            | 0    | false
          .                | 0                | 1    | false
                           | 0                | 1    | false
          """)
  void oldWithPointsAgainstNewWithCommas(String older, String newer, String within, boolean same) {
    assertThat(new SameValues(within, false, true).test(older, newer)).isEqualTo(same);
  }
}
