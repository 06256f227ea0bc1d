package io.hivejoin.text;

/** Why a record is bad, and what may mend it. */
public final class Fault {
  private final String reason;
  private final String remedy;

  public Fault(String reason, String remedy) {
    this.reason = reason;
    this.remedy = remedy;
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }
}
