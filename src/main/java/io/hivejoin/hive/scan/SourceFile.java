package io.hivejoin.hive.scan;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Layout;
import io.hivejoin.text.LineCounter;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.ReflectionUtils;

/** One file of an input, wherever it is, and the name by which its user knows it. */
public final class SourceFile {
  private final Path path;
  private final String name;
  private final long length;
  private final long modified;
  private final Map<String, String> folderValues;
  private String originalFormat = "";
  private Map<String, String> originalTypes = Collections.emptyMap();

  public SourceFile(Path path, String name, long length, long modified) {
    this(path, name, length, modified, Collections.emptyMap());
  }

  private SourceFile(
      Path path, String name, long length, long modified, Map<String, String> folderValues) {
    this.folderValues = folderValues;
    this.path = path;
    this.name = name;
    this.length = length;
    this.modified = modified;
  }

  /** Returns whether a file or folder inside an input's folder is skipped, as in Hive. */
  public static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  /** Lists a file, or the files in and below a folder, in the order of their names. */
  public static List<SourceFile> list(Path path, String name, Configuration conf)
      throws IOException {
    FileSystem files = fileSystemOf(path, conf);
    List<SourceFile> found = new ArrayList<>();
    collect(files, files.getFileStatus(path), name, Collections.emptyMap(), found);
    return found;
  }

  private static void collect(
      FileSystem files,
      FileStatus status,
      String name,
      Map<String, String> folderValues,
      List<SourceFile> found)
      throws IOException {
    if (!status.isDirectory()) {
      found.add(
          new SourceFile(
              status.getPath(), name, status.getLen(), status.getModificationTime(), folderValues));
      return;
    }
    FileStatus[] children = files.listStatus(status.getPath(), child -> !isHidden(child.getName()));
    Arrays.sort(children);
    for (FileStatus child : children) {
      collect(
          files,
          child,
          StringUtils.appendIfMissing(name, "/") + child.getPath().getName(),
          child.isDirectory() ? withValueOf(child.getPath().getName(), folderValues) : folderValues,
          found);
    }
  }

  /** Adds what a folder such as {@code region=north} says, as Hive escapes it. Empty is NULL. */
  private static Map<String, String> withValueOf(String folder, Map<String, String> above) {
    if (folder.indexOf('=') < 1) {
      return above;
    }
    Map<String, String> values = new LinkedHashMap<>(above);
    String value = StringUtils.substringAfter(folder, "=");
    values.put(
        FileUtils.unescapePathName(StringUtils.substringBefore(folder, "=")),
        value.equals("__HIVE_DEFAULT_PARTITION__") ? "" : FileUtils.unescapePathName(value));
    return values;
  }

  /** Returns the file system without Hadoop's local checksum files, which editors do not update. */
  public static FileSystem fileSystemOf(Path path, Configuration conf) throws IOException {
    FileSystem files =
        "file".equals(path.toUri().getScheme()) ? localFiles(conf) : path.getFileSystem(conf);
    return files instanceof LocalFileSystem ? ((LocalFileSystem) files).getRaw() : files;
  }

  /** Hadoop's own way first starts all other file systems, and logs the user in. */
  private static FileSystem localFiles(Configuration conf) throws IOException {
    FileSystem files =
        ReflectionUtils.newInstance(
            conf.getClass("fs.file.impl", LocalFileSystem.class, FileSystem.class), conf);
    files.initialize(URI.create("file:///"), conf);
    return files;
  }

  /**
   * Returns the tab-separated text that stands for this file, whose format is another.
   *
   * @param types by the names that Hive gives the columns; none if the format has no types
   */
  public SourceFile copiedTo(SourceFile text, String format, Map<String, String> types) {
    SourceFile copy = new SourceFile(text.path, name, text.length, text.modified, folderValues);
    copy.originalFormat = format;
    copy.originalTypes = types;
    return copy;
  }

  /** Returns what this is a copy of, as an account says it; empty if it is no copy. */
  public String originalFormat() {
    return originalFormat;
  }

  public Map<String, String> originalTypes() {
    return originalTypes;
  }

  public Map<String, String> folderValues() {
    return folderValues;
  }

  public Path path() {
    return path;
  }

  public String name() {
    return name;
  }

  public long length() {
    return length;
  }

  public long modified() {
    return modified;
  }

  /** Returns whether the file is gone, or has another length or time than when it was listed. */
  public boolean hasChanged(Configuration conf) {
    try {
      FileStatus now = fileSystemOf(path, conf).getFileStatus(path);
      return now.getLen() != length || now.getModificationTime() != modified;
    } catch (InterruptedIOException cancelled) {
      return false;
    } catch (IOException gone) {
      return true;
    }
  }

  /** Returns whether the file's name says that it is compressed. */
  public boolean isCompressed(Configuration conf) {
    return length > 0 && Compression.isNamedBy(path, conf);
  }

  /** Opens the uncompressed bytes. */
  public InputStream open(Configuration conf) throws IOException {
    // A pipe in a folder has no length either, and opening it would wait forever.
    if (length == 0) {
      return new ByteArrayInputStream(new byte[0]);
    }

    InputStream raw = fileSystemOf(path, conf).open(path);
    try {
      return isCompressed(conf) ? Compression.open(path, raw, conf) : raw;
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  /** Opens the text as UTF-8, at an offset in that text. */
  InputStream openText(Layout layout, long position, Configuration conf) throws IOException {
    InputStream text = Decoding.toUtf8(open(conf), layout.encoding());
    try {
      if (text instanceof FSDataInputStream) {
        ((FSDataInputStream) text).seek(position);
      } else {
        IOUtils.skipFully(text, position);
      }
      return text;
    } catch (IOException e) {
      text.close();
      throw e;
    }
  }

  /** Finds the layout from the file's start. */
  public Finding examine(LayoutFinder finder, Configuration conf) {
    try (InputStream bytes = open(conf)) {
      Finding found =
          originalFormat.isEmpty()
              ? finder.find(name, bytes, folderValues)
              : finder.findInCopy(name, bytes, folderValues, !originalTypes.isEmpty());
      return finder.skipsTotals()
          ? found.withLayout(LastRecord.skippingTotals(this, found.layout(), conf))
          : found;
    } catch (IOException e) {
      throw new BadInputException(Decoding.explain(name, e), e);
    }
  }

  /** Opens a counter of the file's lines. */
  public LineCounter lines(Layout layout, Configuration conf) throws IOException {
    return new LineCounter(openText(layout, 0, conf));
  }

  void write(DataOutput out) throws IOException {
    Text.writeString(out, path.toUri().toString());
    Text.writeString(out, name);
    out.writeLong(length);
    out.writeLong(modified);
  }

  static SourceFile read(DataInput in) throws IOException {
    return new SourceFile(
        new Path(URI.create(Text.readString(in))),
        Text.readString(in),
        in.readLong(),
        in.readLong());
  }
}
