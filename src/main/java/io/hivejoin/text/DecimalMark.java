package io.hivejoin.text;

/** What stands before the fraction of a number. */
public enum DecimalMark {
  /** A point, with no separator of thousands. */
  PLAIN,
  /** A point. Commas, blanks or apostrophes may separate thousands. */
  POINT,
  /** A comma. Points, blanks or apostrophes may separate thousands. */
  COMMA,
  /** A comma, or a point that cannot separate thousands: where only semicolons give a hint. */
  EITHER
}
