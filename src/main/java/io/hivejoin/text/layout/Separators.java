package io.hivejoin.text.layout;

import io.hivejoin.text.Separator;
import io.hivejoin.text.value.Spellings;
import java.util.Arrays;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** Finds a file's separator, or that it has one value a line. */
final class Separators {
  private static final Pattern QUOTED_WORD =
      Pattern.compile("(?<![^ ])\"[^\"]*+(?:\"\"[^\"]*+)*+\"(?![^ ])");

  private Separators() {}

  /** Cuts by the separator that gives most records one width, else by blanks. */
  static Sample byVote(Sample lines) {
    Sample best = null;
    int bestVotes = 0;
    for (Separator candidate : Separator.USUAL) {
      if (ArrayUtils.contains(lines.start.text, (byte) candidate.text().charAt(0))) {
        Sample cut = lines.cutBy(candidate);
        int[] counts = cut.countWidths(record -> isVoteFor(cut, record));
        int votes = Arrays.stream(counts).skip(2).max().orElse(0);
        if (votes > bestVotes && votes * 2 >= cut.size()) {
          best = cut;
          bestVotes = votes;
        }
      }
    }
    return best == null ? lines.cutBy(Separator.BLANKS) : best;
  }

  /** The comma of {@code 7 "Li, Ann"} separates nothing. */
  private static boolean isVoteFor(Sample cut, int record) {
    String line = cut.records.recordText(record);
    return !cut.records.isMisquoted(record)
        && (!line.contains("\"")
            || QUOTED_WORD.matcher(line).replaceAll("").contains(cut.separator.text()));
  }

  /**
   * Returns whether the first line is the name of a file's only column, and not a title above a
   * header with that name.
   */
  static boolean startsWithOnly(Sample lines, Sample cut, Predicate<String> isName) {
    return lines.size() > 0
        && isName.test(lines.cell(0, 0))
        && (cut.size() < 2 || cut.records.width(1) < 2 || cut.cells(1).stream().noneMatch(isName));
  }

  /**
   * Returns whether lines of words are single values, some with blanks. A few short lines are
   * records that were cut off, and numbers in one place make a column.
   */
  static boolean isList(Sample cut, boolean startsWithHeader) {
    long single = cut.below(-1).filter(record -> cut.records.width(record) == 1).count();
    boolean underOneName = startsWithHeader && cut.size() > 0 && cut.records.width(0) == 1;
    boolean mayBeList =
        cut.separator.isBlanks()
            ? single < cut.size() && (single * 4 >= cut.size() || underOneName)
            : underOneName && cut.below(0).allMatch(record -> isProse(cut, record));
    return mayBeList && !hasNumberColumn(cut);
  }

  /** Returns whether a blank follows each separator of a record, as in {@code Li, Ann}. */
  static boolean isProse(Sample cut, int record) {
    String line = cut.records.recordText(record);
    String separator = cut.separator.text();
    return StringUtils.countMatches(line, separator)
        == StringUtils.countMatches(line, separator + " ");
  }

  private static boolean hasNumberColumn(Sample cut) {
    int width = cut.below(-1).map(cut.records::width).max().orElse(0);
    for (int place = 0; place < width; place++) {
      long numbers = cut.valuesBelow(-1, place).filter(Spellings::isNumberOrDate).count();
      if (numbers * 2 > cut.size() - 1 && numbers > 0) {
        return true;
      }
    }
    return false;
  }
}
