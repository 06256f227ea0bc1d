package io.hivejoin.engine.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what Hive and Tez print off the standard streams, while embedded Hive is open. They print
 * there directly, so the streams are wrapped; all that other code prints passes unchanged.
 */
final class HiveChatter implements AutoCloseable {
  private static final List<String> CHATTY =
      List.of(
          "org.apache.tez.",
          "org.apache.hadoop.",
          "org.apache.hive.service.",
          "org.apache.log4j.helpers.",
          "org.antlr.",
          "org.stringtemplate.");

  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private final PrintStream filteredOut = new Filtered(out);
  private final PrintStream filteredErr = new Filtered(err);

  private HiveChatter() {}

  static HiveChatter hide() {
    HiveChatter chatter = new HiveChatter();
    System.setOut(chatter.filteredOut);
    System.setErr(chatter.filteredErr);
    return chatter;
  }

  @Override
  public void close() {
    if (filteredOut.equals(System.out)) {
      System.setOut(out);
    }
    if (filteredErr.equals(System.err)) {
      System.setErr(err);
    }
  }

  private static boolean isFromHive() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getClassName)
                    .filter(
                        name ->
                            !name.startsWith("java.")
                                && !name.startsWith("sun.")
                                && !name.startsWith(HiveChatter.class.getName()))
                    .findFirst()
                    .filter(name -> CHATTY.stream().anyMatch(name::startsWith))
                    .isPresent());
  }

  /** Text goes on as text, so that the wrapped stream still chooses its encoding. */
  private static final class Filtered extends PrintStream {
    private final PrintStream target;

    Filtered(PrintStream target) {
      super(target, true, UTF_8);
      this.target = target;
    }

    @Override
    public void write(int oneByte) {
      if (!isFromHive()) {
        target.write(oneByte);
      }
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      if (!isFromHive()) {
        target.write(bytes, start, length);
      }
    }

    @Override
    public void print(@Nullable String text) {
      if (!isFromHive()) {
        target.print(text);
      }
    }

    @Override
    public void print(@Nullable Object value) {
      print(String.valueOf(value));
    }

    @Override
    public void close() {
      flush();
    }
  }
}
