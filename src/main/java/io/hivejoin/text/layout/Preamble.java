package io.hivejoin.text.layout;

import com.google.common.collect.Iterables;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** What may stand above a table's titles and header: {@code sep=X}, comments, and a box's top. */
final class Preamble {
  private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)(\"?)sep=([^\"]|\\\\t)\\1");
  private static final Pattern POSSIBLE_COMMENT = Pattern.compile("#(?!\\d)");
  private static final Pattern SURE_COMMENT = Pattern.compile("#([#!\\s]|$)");

  private final FileStart start;
  private final ReadOptions options;
  private final List<Integer> possibleComments = new ArrayList<>();
  private final int top;
  private final int end;

  Preamble(FileStart start, ReadOptions given) {
    this.start = start;
    int at = start.filledLine(0);
    Matcher stated = SEPARATOR_LINE.matcher(start.line(at));
    options = stated.matches() ? given.over(ReadOptions.NONE.separator(stated.group(2))) : given;
    top = stated.matches() ? start.nextLine(at) : 0;
    at = start.filledLine(top);
    while (POSSIBLE_COMMENT.matcher(start.line(at)).lookingAt()) {
      possibleComments.add(at);
      at = start.nextLine(at);
    }
    end = possibleComments.isEmpty() ? top : at;
  }

  int endOfPossibleComments() {
    return end;
  }

  /** Returns the whole text, for a file that is known to have no preamble. */
  Sample all() {
    return linesFrom(0);
  }

  /** Returns what follows. {@code #fff,white} is a record, if the records have two fields. */
  Sample below() {
    Sample drawn = new Drawings(start, options).find(start.filledLine(end));
    if (drawn != null || possibleComments.isEmpty()) {
      return drawn == null ? linesFrom(end) : drawn;
    }
    Sample body = linesFrom(end).cut();
    for (int line : possibleComments) {
      if (!SURE_COMMENT.matcher(start.line(line)).lookingAt()
          && (body.size() == 0 || body.isUsualLine(start.line(line)))) {
        return linesFrom(line);
      }
    }
    return linesFrom(end);
  }

  /** Returns the lines from the last comment on, if it has the shape of a header; or else null. */
  @Nullable Sample fromLastComment(Sample below) {
    if (possibleComments.isEmpty() || below.from != end || below.size() == 0) {
      return null;
    }
    int last = Iterables.getLast(possibleComments);
    String comment = start.line(last);
    Sample body = below.cut();
    if (!body.separator.isBlanks()) {
      return body.isUsualLine(comment) ? linesFrom(last) : null;
    }
    return comment.startsWith("# ") && body.isUsualLine(comment.substring(1))
        ? linesFrom(ArrayUtils.indexOf(start.text, (byte) '#', last) + 1)
        : null;
  }

  private Sample linesFrom(int from) {
    return new Sample(start, from, options, Layout.of(Separator.NONE).withOptions(options));
  }
}
