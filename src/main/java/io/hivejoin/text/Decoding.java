package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes as UTF-8, which is all that the scanner reads. */
public final class Decoding {
  private final Charset encoding;
  private final InputStream utf8;

  private Decoding(Charset encoding, InputStream utf8) {
    this.encoding = encoding;
    this.utf8 = utf8;
  }

  /** Decodes by the byte order mark, else as declared. The mark stays: it is read as a blank. */
  @SuppressWarnings("deprecation") // The commons-io of Hadoop 3.3 has no builders.
  public static Decoding of(InputStream raw, @Nullable Charset declared) throws IOException {
    BOMInputStream in =
        new BOMInputStream(
            raw,
            true,
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE);
    Charset encoding =
        in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : declared == null ? UTF_8 : declared;
    return new Decoding(encoding, toUtf8(in, encoding));
  }

  /** Returns a stream that fails on bytes that are not of the encoding, unless that is UTF-8. */
  @SuppressWarnings("deprecation")
  public static InputStream toUtf8(InputStream raw, Charset encoding) throws IOException {
    return encoding.equals(UTF_8)
        ? raw
        : new ReaderInputStream(new InputStreamReader(raw, encoding.newDecoder()), UTF_8);
  }

  /** Says why a file could not be read to its end. */
  public static String explain(String file, IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return file
          + ": not text in the encoding that it was read with; "
          + RecordChecker.ENCODING_REMEDY;
    }
    return file
        + (failure instanceof EOFException ? ": the file is cut off: " : ": cannot be read: ")
        + failure.getMessage();
  }

  public Charset encoding() {
    return encoding;
  }

  public InputStream utf8() {
    return utf8;
  }
}
