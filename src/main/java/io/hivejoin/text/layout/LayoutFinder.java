package io.hivejoin.text.layout;

import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds a file's layout from its start, by the rules for one kind of input. */
public abstract class LayoutFinder {
  private final ReadOptions given;

  LayoutFinder(ReadOptions given) {
    this.given = given;
  }

  /**
   * Reads the start of the uncompressed bytes.
   *
   * @param file names them in messages
   * @param folderValues what the {@code name=value} folders above the file say
   */
  public final Finding find(String file, InputStream bytes, Map<String, String> folderValues)
      throws IOException {
    return find(new Preamble(FileStart.read(file, bytes, given, folderValues), given));
  }

  /**
   * Reads the start of text that hivejoin has made of another format, and so need not guess at.
   *
   * @param whole whether it is a header and rows and nothing else, which a sheet need not be
   */
  public final Finding findInCopy(
      String file, InputStream bytes, Map<String, String> folderValues, boolean whole)
      throws IOException {
    ReadOptions known =
        ReadOptions.NONE.separator("\t").encoding("UTF-8").quotes("standard").decimal("point");
    ReadOptions all = (whole ? known.header(true) : known).over(given);
    Finding found = find(new Preamble(FileStart.read(file, bytes, all, folderValues), all));
    return whole
        ? found.withLayout(
            found
                .layout()
                .withEmptyText(Layout.EmptyText.TWO_QUOTES)
                .withRepeatedHeader(Collections.emptyList()))
        : found;
  }

  Finding find(Preamble preamble) {
    Sample lines = preamble.below();
    Sample commented = given.saysNoHeader() ? null : preamble.fromLastComment(lines);
    return find(commented != null && isHeader(commented.cut(), lines.cut()) ? commented : lines);
  }

  /** Some programs write their header as a comment. */
  private boolean isHeader(Sample commented, Sample below) {
    if (below.size() == 0
        || IntStream.range(0, Math.min(Headers.REACH, below.size()))
            .anyMatch(record -> namesColumns(below.cells(record)))) {
      return false;
    }
    return namesColumns(commented.cells(0)) || (needsHeader() && Headers.looksLikeData(below, 0));
  }

  public final boolean skipsTotals() {
    return given.skipsTotals();
  }

  boolean needsHeader() {
    return given.saysHeader();
  }

  /** Returns whether some cells have the name of a column that is asked for. */
  abstract boolean namesColumns(List<String> cells);

  abstract Finding find(Sample lines);
}
