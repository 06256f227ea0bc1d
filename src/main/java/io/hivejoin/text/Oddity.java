package io.hivejoin.text;

/** What a reader does to a line that is neither a plain record nor bad. The account counts each. */
public enum Oddity {
  REPEATED_HEADER("repeated header", "skipped"),
  /** The records below it would be misread, so it stops the run even where bad ones do not. */
  REORDERED_HEADER("header in another order", "refused"),
  REPEATED_TITLE("repeated title", "skipped"),
  RULE("rule", "skipped"),
  ROW_COUNT("row count", "skipped"),
  TOTALS("totals row", "skipped"),
  PADDED("short record", "padded");

  private final String noun;
  private final String treatment;

  Oddity(String noun, String treatment) {
    this.noun = noun;
    this.treatment = treatment;
  }

  public String noun() {
    return noun;
  }

  public String treatment() {
    return treatment;
  }
}
