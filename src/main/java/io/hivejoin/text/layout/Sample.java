package io.hivejoin.text.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Limits;
import io.hivejoin.text.LineCounter;
import io.hivejoin.text.RecordChecker;
import io.hivejoin.text.RecordScanner;
import io.hivejoin.text.Records;
import io.hivejoin.text.Separator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The start of a file, cut into records by one separator. */
final class Sample {
  private static final int RECORDS = 1000;
  private static final int ENOUGH_BYTES = 4 << 20;
  private static final int MOST_BYTES = Limits.RECORD_BYTES + 64;
  private static final int MOST_FIELDS = 1 << 19;

  final String file;
  final Separator separator;
  final Records records = new Records();
  private final Charset encoding;
  private final byte[] text;
  private final boolean whole;

  private Sample(String file, Charset encoding, byte[] text, boolean whole, Separator separator) {
    this.file = file;
    this.encoding = encoding;
    this.text = text;
    this.whole = whole;
    this.separator = separator;
    RecordScanner scanner = new RecordScanner(Layout.of(separator));
    records.reset(text, 0);
    int at = 0;
    while (at < text.length && size() < RECORDS && records.fieldCount() < MOST_FIELDS) {
      int fields = records.fieldCount();
      at = scanner.scan(records, at, text.length, whole);
      if (at == RecordScanner.INCOMPLETE) {
        break;
      }
      if (records.filledWidth(size() - 1) == 0) {
        records.truncate(size() - 1);
        records.truncateFields(fields);
      }
    }
  }

  /** Reads the start of a file, as one column. */
  static Sample read(String file, InputStream raw, @Nullable Charset declared) throws IOException {
    Decoding decoding = Decoding.of(raw, declared);
    byte[] text = new byte[0];
    while (true) {
      int had = text.length;
      text = Arrays.copyOf(text, Math.min(MOST_BYTES, Math.max(32 << 10, had * 4)));
      int length = had + IOUtils.read(decoding.utf8(), text, had, text.length - had);
      boolean whole = length < text.length;
      Sample sample =
          new Sample(
              file,
              decoding.encoding(),
              whole ? Arrays.copyOf(text, length) : text,
              whole,
              Separator.NONE);
      if (whole || sample.size() == RECORDS || (length >= ENOUGH_BYTES && sample.size() > 2)) {
        return sample;
      }
      if (length == MOST_BYTES) {
        if (sample.size() == 0) {
          throw new BadInputException(file + ":1: " + Limits.TOO_LONG);
        }
        return sample;
      }
    }
  }

  Sample cutBy(Separator other) {
    return new Sample(file, encoding, text, whole, other);
  }

  /** Cuts by the given separator, else by the one that most records agree on, else by blanks. */
  Sample cut(@Nullable Separator given) {
    Sample cut = given == null ? cutByVote() : cutBy(given);
    if (cut.size() == 0 && !whole) {
      throw new BadInputException(file + ":1: " + Limits.TOO_LONG);
    }
    for (int record = 0; record < cut.size(); record++) {
      if ((cut.records.flags(record) & Records.TOO_WIDE) != 0 && !cut.separator.isBlanks()) {
        throw new BadInputException(cut.where(record) + Limits.TOO_WIDE);
      }
    }
    return cut;
  }

  private Sample cutByVote() {
    Sample best = null;
    int bestVotes = 0;
    for (Separator candidate : Separator.USUAL) {
      if (ArrayUtils.contains(text, candidate.bytes[0])) {
        Sample cut = cutBy(candidate);
        int[] counts = cut.countWidths(0, true);
        int votes = Arrays.stream(counts).skip(2).max().orElse(0);
        if (votes > bestVotes && votes * 2 >= cut.size()) {
          best = cut;
          bestVotes = votes;
        }
      }
    }
    return best == null ? cutBy(Separator.BLANKS) : best;
  }

  private int[] countWidths(int from, boolean wellQuotedOnly) {
    int[] counts = new int[IntStream.range(from, size()).map(records::width).max().orElse(0) + 1];
    for (int record = from; record < size(); record++) {
      boolean misquoted = (records.flags(record) & Records.TEXT_AFTER_QUOTE) != 0;
      counts[records.width(record)] += wellQuotedOnly && misquoted ? 0 : 1;
    }
    return counts;
  }

  /**
   * Returns the commonest width from a record on. A tie goes to {@code preferred}, then to the
   * first seen.
   */
  int commonestWidth(int from, int preferred) {
    int[] counts = countWidths(from, false);
    int best = preferred < counts.length ? preferred : 0;
    for (int record = from; record < size(); record++) {
      best = counts[records.width(record)] > counts[best] ? records.width(record) : best;
    }
    return best;
  }

  /** Returns a width without the trailing columns that are empty from a record on. */
  int withoutEmptyColumns(int width, int from) {
    return Math.min(width, IntStream.range(from, size()).map(records::filledWidth).max().orElse(0));
  }

  int size() {
    return records.size();
  }

  /** Returns the values of a record, with the empty text for NULL. */
  List<String> cells(int record) {
    return IntStream.range(0, records.width(record))
        .mapToObj(place -> cell(record, place))
        .collect(toList());
  }

  String cell(int record, int place) {
    return StringUtils.defaultString(records.value(record, place));
  }

  int filledFields(int record) {
    return (int)
        IntStream.range(0, records.width(record))
            .filter(place -> records.field(record, place) >= 0)
            .count();
  }

  /** Returns the start of a message about a record, as in {@code family.txt:3: }. */
  String where(int record) {
    try (LineCounter lines = new LineCounter(new ByteArrayInputStream(text))) {
      return file + ":" + lines.lineAt(records.position(record)) + ": ";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String excerpt(int record) {
    return Excerpt.of(records.recordText(record));
  }

  /** Fails if one of the first records is not text, as no name can be found in it then. */
  void requireText(int count) {
    for (int record = 0; record < Math.min(count, size()); record++) {
      if (RecordChecker.isMisencoded(records, record)) {
        throw new BadInputException(
            where(record) + "not " + encoding.name() + " text; " + RecordChecker.ENCODING_REMEDY);
      }
    }
  }

  /** Starts the layout of the file, whose data follows the record {@code header} (-1 for none). */
  Layout layout(int header) {
    requireText(header + 1);
    Layout layout = Layout.of(separator);
    layout.encoding = encoding;
    if (header >= 0) {
      int end = records.start(header) + records.length(header);
      boolean crlf = end + 1 < text.length && text[end] == '\r' && text[end + 1] == '\n';
      layout.dataStart = Math.min(text.length, end + (crlf ? 2 : 1));
    }
    layout.splittable =
        encoding.equals(UTF_8)
            && IntStream.range(header + 1, size()).noneMatch(records::crossesLines);
    return layout;
  }

  /** Returns the mean bytes of a record, with its line end. */
  double bytesPerRecord() {
    return size() == 0
        ? 1
        : (records.position(size() - 1) + records.length(size() - 1) + 1.0) / size();
  }
}
