package io.hivejoin.bench.data;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;

/** Random values that several generators need. */
final class Draw {
  static final List<String> GIVEN_NAMES =
      List.of(
          "Tom", "Lucy", "Jack", "Mary", "Ben", "Alice", "Jesse", "Terry", "Philip", "Alma", "Mark",
          "Wei", "Fang", "Noor", "Ivan", "Sofia");
  static final List<LocalDate> DAYS =
      LocalDate.of(2024, 1, 1).datesUntil(LocalDate.of(2025, 1, 1)).toList();

  private Draw() {}

  static <T> T oneOf(List<T> values, SplittableRandom random) {
    return values.get(random.nextInt(values.size()));
  }

  /** A name that no other number gets. */
  static String person(long number) {
    return GIVEN_NAMES.get((int) (number % GIVEN_NAMES.size())) + number;
  }

  /** A sum of money with two decimals. */
  static String amount(SplittableRandom random) {
    return random.nextInt(1000) + "." + random.nextInt(10) + random.nextInt(10);
  }

  /** The numbers from 0 to {@code size - 1}, shuffled. */
  static int[] permutation(int size, SplittableRandom random) {
    int[] numbers = new int[size];
    for (int number = 0; number < size; number++) {
      int place = random.nextInt(number + 1);
      numbers[number] = numbers[place];
      numbers[place] = number;
    }
    return numbers;
  }
}
