package io.hivejoin.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.text.Excerpt;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.thrift.transport.TTransportException;

/** Turns the errors of Hive and of files into one line for a user. */
public final class Failures {
  private static final Pattern CAUSE =
      Pattern.compile(
          "(?:Caused by: |failure \\) : (?:attempt\\S+:)?)((?:[\\w$]+\\.)+[\\w$]+(?::.*)?)");
  private static final Pattern NOISE =
      Pattern.compile(
          "Error while \\w+ statement: |FAILED: |Execution Error, return code -?\\d+ from \\S+ ?|; Query ID: \\S+|(\\w+\\.)+\\w*Exception: |(Semantic|Parse|HiveAccessControl)Exception:? |\\[Error \\d+]: ");
  private static final Pattern LINE = Pattern.compile("(?i)\\bline (\\d{1,6}):(-?\\d{1,6}):? ");

  private Failures() {}

  /** Says why a file operation failed, without the file's name. */
  public static String reason(IOException failure) {
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    String reason =
        failure instanceof FileSystemException known ? known.getReason() : failure.getMessage();
    return reason == null
        ? failure.getClass().getSimpleName()
        : reason.lines().findFirst().orElse("");
  }

  static HivejoinException of(HqlStatement statement, SQLException failure) {
    String said =
        Throwables.getCausalChain(failure).stream()
            .map(cause -> String.valueOf(cause.getMessage()))
            .collect(joining("\n"));
    String badInput = BadInputException.foundIn(said);
    if (badInput != null) {
      return new BadInputException(badInput, failure);
    }
    if (StringUtils.containsAny(said, "MaxMessageSize reached", "Message size exceeds limit")) {
      return new RunFailedException(
          "the rows of one fetch are too large for Hive's driver; fetch fewer at once, with ;fetchSize=100 in the URL",
          failure);
    }
    if (Throwables.getCausalChain(failure).stream()
        .anyMatch(TTransportException.class::isInstance)) {
      return new RunFailedException(
          "the connection to Hive was lost; see whether the server still runs", failure);
    }
    if (said.contains("No space left on device")
        || said.contains("Could not find any valid local directory")) {
      return new RunFailedException(
          "no space is left for scratch files; free some, or set TMPDIR to a larger disk", failure);
    }
    if (StringUtils.containsAny(
        said, "OutOfMemoryError", "GC overhead limit exceeded", "Java heap space")) {
      return outOfMemory(failure);
    }
    // A failed task's report is its stack traces, and the last cause of the first says most.
    String firstReport = StringUtils.substringBefore(said, "\n], ");
    String cause =
        CAUSE
            .matcher(firstReport)
            .results()
            .reduce((earlier, later) -> later)
            .map(found -> found.group(1))
            .orElse(said);
    String message = NOISE.matcher(cause.lines().findFirst().orElse("")).replaceAll("").strip();
    Matcher line = LINE.matcher(message);
    String where =
        statement.where(line.lookingAt() ? Math.max(0, Integer.parseInt(line.group(1)) - 1) : 0);
    return new RunFailedException(
        StringUtils.defaultIfEmpty(where, "Hive failed: ")
            + Excerpt.visible(
                StringUtils.abbreviate(
                    line.lookingAt() ? message.substring(line.end()) : message, 600))
            + Denials.adviceFor(message),
        failure);
  }

  public static RunFailedException outOfMemory(Throwable cause) {
    return new RunFailedException(
        "out of memory; give Java more, as in HIVEJOIN_HEAP=8g, or lower --mapjoin-limit", cause);
  }

  /** Returns the offset in a statement's text of the fault that Hive has named. */
  public static Optional<Integer> placeOf(HivejoinException failure, String text) {
    Matcher place =
        LINE.matcher(
            failure.getCause() == null ? "" : String.valueOf(failure.getCause().getMessage()));
    if (!place.find() || place.group(1).equals("0") || place.group(2).startsWith("-")) {
      return Optional.empty();
    }
    int line = Integer.parseInt(place.group(1));
    int lineStart = line == 1 ? 0 : StringUtils.ordinalIndexOf(text, "\n", line - 1) + 1;
    return Optional.of(lineStart + Integer.parseInt(place.group(2)))
        .filter(at -> at <= text.length());
  }
}
