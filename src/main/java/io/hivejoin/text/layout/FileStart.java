package io.hivejoin.text.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Decoding;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Limits;
import io.hivejoin.text.LineCounter;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** The first lines of a file, as UTF-8. Lines are known by their offsets. */
final class FileStart {
  static final int LINES = 1000;
  private static final int ENOUGH_BYTES = 4 << 20;
  private static final int MOST_BYTES = Limits.RECORD_BYTES + 64;

  final String file;
  final Charset encoding;
  final byte[] text;
  final boolean whole;
  // What the name=value folders above the file say.
  final Map<String, String> folderValues;

  private FileStart(
      String file, Charset encoding, byte[] text, boolean whole, Map<String, String> folderValues) {
    this.file = file;
    this.encoding = encoding;
    this.text = text;
    this.whole = whole;
    this.folderValues = folderValues;
  }

  static FileStart read(
      String file, InputStream raw, ReadOptions options, Map<String, String> folderValues)
      throws IOException {
    Decoding decoding = Decoding.of(BinaryFormats.refuse(file, raw), options.givenEncoding());
    byte[] text = new byte[0];
    while (true) {
      int had = text.length;
      text = Arrays.copyOf(text, Math.min(MOST_BYTES, Math.max(32 << 10, had * 4)));
      int length = had + IOUtils.read(decoding.utf8(), text, had, text.length - had);
      boolean whole = length < text.length;
      FileStart start =
          new FileStart(
              file,
              decoding.encoding(),
              whole ? Arrays.copyOf(text, length) : text,
              whole,
              folderValues);
      if (whole || length == MOST_BYTES || start.isEnough(options)) {
        return start;
      }
    }
  }

  private boolean isEnough(ReadOptions options) {
    int from = new Preamble(this, options).endOfPossibleComments();
    int records =
        new Sample(this, from, options, Layout.of(Separator.NONE).withOptions(options)).size();
    return records == LINES || (text.length - from >= ENOUGH_BYTES && records > 2);
  }

  /** Returns the line at an offset, without a byte order mark. */
  String line(int at) {
    return StringUtils.removeStart(new String(text, at, endOf(at) - at, UTF_8), "\uFEFF");
  }

  /** Returns the first line from an offset on that is not blank, or the end of the text. */
  int filledLine(int from) {
    int at = from;
    while (at < text.length && StringUtils.isBlank(line(at))) {
      at = after(endOf(at));
    }
    return at;
  }

  int nextLine(int at) {
    return filledLine(lineAfter(at));
  }

  /** Returns the next line, even if it is blank. */
  int lineAfter(int at) {
    return after(endOf(at));
  }

  /** Returns the offset after the line end at an offset. */
  int after(int end) {
    boolean crlf = end + 1 < text.length && text[end] == '\r' && text[end + 1] == '\n';
    return Math.min(text.length, end + (crlf ? 2 : 1));
  }

  private int endOf(int line) {
    int at = line;
    while (at < text.length && text[at] != '\n' && text[at] != '\r') {
      at++;
    }
    return at;
  }

  /** Returns the start of a message about a line, as in {@code family.txt:3: }. */
  String where(long offset) {
    try (LineCounter lines = new LineCounter(new ByteArrayInputStream(text))) {
      return file + ":" + lines.lineAt(offset) + ": ";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
