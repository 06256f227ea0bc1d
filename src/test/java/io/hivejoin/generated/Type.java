package io.hivejoin.generated;

import com.google.common.collect.ImmutableList;

/** A family of values that can be compared with each other. */
enum Type {
  INTEGER("i", "1", "0", "2", "3", "-1", "7"),
  DECIMAL("m", "1.00", "0.00", "1.50", "2.00", "-0.25", "10.75"),
  STRING("s", "'a'", "'b'", "'ab'", "'A'", "''", "'a '", "'é'", "'1'"),
  DATE("d", "DATE '2024-02-29'", "DATE '2024-03-01'", "DATE '1969-12-31'", "DATE '2023-12-31'");

  /** Every table and subquery has a column of this name and type. */
  final String column;

  /** Few, so that keys meet and repeat. */
  final ImmutableList<String> literals;

  Type(String column, String... literals) {
    this.column = column;
    this.literals = ImmutableList.copyOf(literals);
  }
}
