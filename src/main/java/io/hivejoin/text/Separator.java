package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.WrongCallException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What stands between the fields of a record: some text, runs of blanks, or nothing. */
public final class Separator {
  public static final Separator TAB = new Separator("tab", "\t");
  public static final Separator COMMA = new Separator("comma", ",");
  public static final Separator BLANKS = new Separator("blanks", "");
  public static final Separator NONE = new Separator("none", "");

  public static final Separator PIPE = new Separator("pipe", "|");
  public static final Separator SEMICOLON = new Separator("semicolon", ";");

  /** The separators that are found without being named. The earlier one wins a tie. */
  public static final List<Separator> USUAL =
      Collections.unmodifiableList(
          Arrays.asList(TAB, new Separator("0x01", "\u0001"), PIPE, SEMICOLON, COMMA));

  private final String name;
  final byte[] bytes;

  private Separator(String name, String text) {
    this.name = name;
    this.bytes = text.getBytes(UTF_8);
  }

  /**
   * Reads a separator as users type it: the text itself, its name, or {@code \t} or {@code \001}.
   */
  public static Separator parse(String typed) {
    String text = typed.replace("\\t", "\t").replaceAll("\\\\(001|x01|u0001)", "\u0001");
    for (Separator usual : USUAL) {
      if (usual.name.equalsIgnoreCase(text) || Arrays.equals(usual.bytes, text.getBytes(UTF_8))) {
        return usual;
      }
    }
    if (text.equalsIgnoreCase(BLANKS.name)) {
      return BLANKS;
    }
    if (text.equalsIgnoreCase(NONE.name)) {
      return NONE;
    }
    if (text.equalsIgnoreCase("space")) {
      return new Separator(" ", " ");
    }
    if (text.isEmpty() || StringUtils.containsAny(text, "\"\r\n")) {
      throw new WrongCallException(
          "a separator cannot be empty or hold a quote or a line break; for one column, say 'none'");
    }
    return new Separator(text, text);
  }

  /** Returns the name that {@link #parse} reads back. */
  public String name() {
    return name;
  }

  /** Returns the text between two fields; empty for blanks and for none. */
  public String text() {
    return new String(bytes, UTF_8);
  }

  public boolean isBlanks() {
    return equals(BLANKS);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Separator && name.equals(((Separator) other).name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    if (equals(NONE)) {
      return "one column";
    }
    if (isBlanks()) {
      return "separated by runs of blanks";
    }
    return USUAL.contains(this) ? name + "-separated" : "separated by '" + name + "'";
  }
}
