package io.hivejoin.run.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.report.HtmlReport;
import io.hivejoin.report.JsonReport;
import io.hivejoin.run.format.TableFormat;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.text.Separator;
import io.hivejoin.verify.Account;
import java.io.Closeable;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The files that a run is to write. Each is drafted out of sight, and all appear at the end. */
public final class Outputs implements Closeable {
  private final @Nullable OutputFile result;
  private final @Nullable OutputFile rejects;
  private final @Nullable OutputFile report;
  private final Workspace workspace;
  private final List<OutputFile> all = new ArrayList<>();

  /** Refuses now what could not be published later. */
  public Outputs(
      @Nullable String resultName,
      @Nullable String rejectsName,
      @Nullable String reportName,
      List<String> furtherNames,
      boolean force,
      List<SourceFile> inputs,
      Workspace workspace) {
    this.workspace = workspace;
    Stream.concat(Stream.ofNullable(resultName), furtherNames.stream())
        .forEach(TableFormat::toWrite);
    if (rejectsName != null && TableFormat.toWrite(rejectsName).isPresent()) {
      throw new WrongCallException(
          rejectsName + ": bad records are written as text; name a .tsv or .csv");
    }
    // They are published in this order, so that a report is there only if all else is.
    rejects = add(rejectsName, force, inputs, workspace);
    furtherNames.forEach(name -> add(name, force, inputs, workspace));
    result = add(resultName, force, inputs, workspace);
    report = add(reportName, force, inputs, workspace);
  }

  /** Refuses an output that would replace a file that the run reads, or lie in such a folder. */
  public void requireOutside(Path readLocation, String shownName) {
    all.forEach(file -> file.requireOutside(readLocation, shownName));
  }

  private @Nullable OutputFile add(
      @Nullable String typed, boolean force, List<SourceFile> inputs, Workspace workspace) {
    if (typed == null) {
      return null;
    }
    OutputFile file = OutputFile.checked(typed, force, inputs, workspace);
    if (all.stream().anyMatch(other -> other.identity().equals(file.identity()))) {
      throw new WrongCallException(typed + " is named for two outputs");
    }
    all.add(file);
    return file;
  }

  public void draftResult(List<RowFiles> tables) {
    if (result != null) {
      draft(result, tables);
    }
  }

  /** Drafts one of the further files. */
  public void draftFurther(String name, RowFiles rows) {
    all.stream()
        .filter(file -> file.typed.equals(name))
        .forEach(file -> draft(file, List.of(rows)));
  }

  private void draft(OutputFile file, List<RowFiles> tables) {
    Optional<TableFormat> format = TableFormat.toWrite(file.typed);
    if (format.isEmpty()) {
      file.draft(out -> RowFiles.write(tables, separatorOf(file), out));
    } else if (tables.size() > 1) {
      throw new WrongCallException(
          file.typed
              + " holds one table, and the script has "
              + tables.size()
              + " queries; keep one, or write text");
    } else if (!tables.isEmpty()) {
      // The libraries write to a path, and a draft may be a device or on another file system.
      java.nio.file.Path whole = workspace.local.folder().resolve("table-" + all.indexOf(file));
      file.draft(
          out -> {
            format.get().write(tables.get(0).typed(), whole, workspace.conf);
            Files.copy(whole, out);
            Files.delete(whole);
          });
    }
  }

  public void draftRejects(BadRecords bad) {
    if (rejects != null) {
      rejects.draft(out -> bad.write(separatorOf(rejects), out));
    }
  }

  public void draftReport(Account account) {
    if (report != null) {
      String page =
          StringUtils.endsWithIgnoreCase(report.typed, ".json")
              ? JsonReport.of(account)
              : HtmlReport.of(account);
      report.draft(out -> out.write(page.getBytes(UTF_8)));
    }
  }

  private static Separator separatorOf(OutputFile file) {
    return file.typed.matches("(?is).*\\.csv(\\.gz)?") ? Separator.COMMA : Separator.TAB;
  }

  public void publishReport() {
    if (report != null) {
      report.publish();
    }
  }

  /** Refuses a table's format for a run that has passed with no query. */
  public void requireText() {
    if (result != null && TableFormat.toWrite(result.typed).isPresent()) {
      throw new WrongCallException(
          "there is no query whose rows could be written to " + result.typed);
    }
  }

  public void publishAll() {
    CancellableThread.check();
    // An earlier run's report must not vouch for what this one may publish only in part.
    if (report != null) {
      report.withdraw();
    }
    all.forEach(OutputFile::publish);
  }

  @Override
  public void close() {
    all.forEach(OutputFile::discardDraft);
  }
}
