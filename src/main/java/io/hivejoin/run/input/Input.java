package io.hivejoin.run.input;

import com.google.common.collect.Lists;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.hive.scan.FilePiece;
import io.hivejoin.hive.scan.Manifest;
import io.hivejoin.hive.scan.OddityCounts;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.report.TextReport;
import io.hivejoin.script.Hql;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Oddity;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One input of a run: its files, how each is read, and the table over them. */
public record Input(String name, String path, String table, List<Input.Part> parts) {
  /** A file, what its start told, and the layout that maps it to the table's columns. */
  public record Part(SourceFile file, Finding finding, Layout layout) {}

  Input withParts(List<Part> newParts) {
    return new Input(name, path, table, newParts);
  }

  /**
   * Estimates the size of the text. A compressed file is read through, up to {@code mostBytes}: no
   * ratio can be trusted with the heap. With zero, a usual ratio is taken.
   */
  public MapJoinSizing.Size size(long mostBytes, Configuration conf) {
    long bytes = 0;
    double rows = 0;
    for (Part part : parts) {
      long length = part.file().length();
      if (part.file().isCompressed(conf)) {
        length =
            mostBytes == 0 || bytes > mostBytes
                ? length * 5
                : uncompressedLength(part.file(), mostBytes + 1, conf);
      }
      bytes += length;
      rows += length / part.finding().bytesPerRecord();
    }
    return new MapJoinSizing.Size(bytes, (long) rows);
  }

  private static long uncompressedLength(SourceFile file, long most, Configuration conf) {
    try (InputStream in = file.open(conf)) {
      return IOUtils.skip(in, most);
    } catch (IOException e) {
      throw new BadInputException(Decoding.explain(file.name(), e), e);
    }
  }

  /** Lays the input out for Hive, in the folder of its table. */
  public void stage(Workspace workspace, Path folder, boolean keepsAllBadRecords) {
    try {
      workspace.create(Receipts.folderIn(folder));
      List<FilePiece> files = new ArrayList<>();
      for (Part part : parts) {
        files.add(
            FilePiece.whole(
                files.size(),
                workspace.reachable(part.file(), folder, files.size()),
                part.layout()));
      }
      new Manifest(
              files,
              keepsAllBadRecords ? Manifest.BadRecords.NOTE_ALL : Manifest.BadRecords.NOTE_SOME)
          .writeInto(folder, workspace.conf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Returns the receipts in the folder of a staged input, after reading it through if no query did.
   */
  public static Receipts receipts(Path folder, HiveSession session, Workspace workspace) {
    Receipts receipts = Uncheck.get(() -> Receipts.in(folder, workspace.conf));
    if (receipts == null) {
      session.execute("SELECT MAX(position) FROM " + recordsIn(folder, session, workspace));
      receipts = Uncheck.get(() -> Receipts.in(folder, workspace.conf));
    }
    if (receipts == null) {
      throw new RunFailedException(
          "Hive did not read all of an input, or cannot write to the scratch folder " + folder);
    }
    return receipts;
  }

  /** Makes a table of records over the folder of a staged input, and returns its name. */
  public static String recordsIn(Path folder, HiveSession session, Workspace workspace) {
    String table = workspace.newTable("records");
    session.execute(
        "CREATE TEMPORARY EXTERNAL TABLE "
            + table
            + " ${hivevar:hj_records} LOCATION "
            + Hql.literal(folder.toString()));
    return table;
  }

  boolean hasSameFilesAs(Input other) {
    return stamps().equals(other.stamps());
  }

  private List<List<Object>> stamps() {
    return parts.stream()
        .map(Part::file)
        .map(file -> List.<Object>of(file.path(), file.length(), file.modified()))
        .toList();
  }

  /** Returns the bytes of its files. */
  public long length() {
    return parts.stream().mapToLong(part -> part.file().length()).sum();
  }

  /** Fails if a file is not what it was when the run began. */
  public void requireUnchanged(Configuration conf) {
    for (Part part : parts) {
      if (part.file().hasChanged(conf)) {
        throw new BadInputException(
            part.file().name()
                + ": changed during the run, so the result cannot be trusted; run again once it is complete");
      }
    }
  }

  private static Account.File accountOfCopy(Part part) {
    return new Account.File(
        part.file().name(),
        part.file().originalFormat()
            + ", "
            + TextReport.count(part.finding().names().size(), "column"),
        part.finding().preamble(),
        part.finding().preambleLines(),
        part.file().originalTypes().isEmpty() ? part.finding().skipped() : List.of());
  }

  public Account.Input account(Receipts receipts, Configuration conf) {
    List<Account.File> files =
        parts.stream()
            .map(
                part ->
                    part.file().originalFormat().isEmpty()
                        ? new Account.File(
                            part.file().name(),
                            part.finding().isEmpty() ? "empty" : part.finding().layout().toString(),
                            part.finding().preamble(),
                            part.finding().preambleLines(),
                            part.finding().skipped())
                        : accountOfCopy(part))
            .toList();
    return new Account.Input(
        name,
        path,
        files,
        receipts.records(),
        receipts.blank(),
        receipts.bad(),
        oddLines(receipts.oddities(), conf),
        types());
  }

  private Map<String, String> types() {
    Map<String, String> types = new LinkedHashMap<>();
    parts.stream()
        .limit(1)
        .flatMap(part -> part.layout().types().stream())
        .forEach(
            column -> types.put(column.name(), column.type().toString().toUpperCase(Locale.ROOT)));
    return types;
  }

  private List<Account.Lines> oddLines(OddityCounts counts, Configuration conf) {
    List<FilePiece> files =
        Lists.transform(parts, part -> FilePiece.whole(0, part.file(), part.layout()));
    return Arrays.stream(Oddity.values())
        .filter(oddity -> counts.count(oddity) > 0)
        .map(
            oddity ->
                new Account.Lines(
                    oddity.noun(),
                    oddity.treatment(),
                    counts.count(oddity),
                    counts.firstLines(oddity, files, conf)))
        .toList();
  }

  /** Returns the same files as their writer may have meant them, if any may mean something else. */
  public Optional<Input> readOtherwise() {
    return parts.stream().allMatch(part -> part.finding().otherReading() == null)
        ? Optional.empty()
        : Optional.of(
            withParts(
                parts.stream()
                    .map(
                        part ->
                            new Part(
                                part.file(),
                                part.finding(),
                                Objects.requireNonNullElse(
                                    part.finding().otherReading(), part.layout())))
                    .toList()));
  }
}
