package io.hivejoin.text;

/** How a file puts values in quotes. */
public enum Quotes {
  /** As {@link #STANDARD}, but a record that another way would read otherwise is bad. */
  UNSAID,
  /** RFC 4180: a quote inside quotes is doubled. */
  STANDARD,
  /** A quote is text. */
  NONE,
  /** A backslash stands before a quote or a backslash inside quotes. */
  BACKSLASH,
  /** Beeline's formats csv and tsv: single quotes, with nothing escaped. */
  SINGLE
}
