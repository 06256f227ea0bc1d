package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.script.Hql;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclEntryType;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.AclException;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** The scratch folders of one run: one on this machine, and one that Hive can reach too. */
public final class Workspace implements AutoCloseable {
  // Runs may share a session.
  private static final AtomicLong TABLES = new AtomicLong();

  public final Configuration conf = new Configuration();
  public final Scratch local = Scratch.create();
  // Hive expands a folder's name as a glob, and then moves no rows into it.
  private Path shared = new Path(Uncheck.get(local::plainPath).toUri());
  private boolean copiesLocalFiles;
  private @Nullable Runnable sharing;
  private int folders;
  private boolean loadedOnce;
  private String tablePrefix = "hj_";

  public Workspace() {
    conf.set("fs.file.impl", QuickLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    // A name node that is down is an error now, not after many minutes.
    conf.setInt("ipc.client.connect.max.retries", 2);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 2);
  }

  /** Chooses the shared folder, and gives the session our settings and functions. */
  public void prepare(HiveSession session, Engine engine, @Nullable String scratch) {
    loadedOnce = engine.sharesFiles();
    if (!engine.sharesFiles()) {
      // Many a JDBC program cannot reach the files of its server, and needs none.
      sharing = () -> share(session, scratch);
      // There even a temporary table needs a database that its user owns, and all own this one.
      if (Boolean.parseBoolean(session.setting("hive.security.authorization.enabled"))
          && session
              .setting("hive.security.authorization.manager")
              .contains(".sqlstd.SQLStdHiveAuthorizerFactory")) {
        tablePrefix = "default.hj_";
      }
    }
    session.ownership().claim(shared);
    Functions.prepare(
        session,
        engine,
        () -> {
          try (InputStream jar = Functions.openJar()) {
            return write(newFolder("jar"), "hivejoin-udf.jar", jar::transferTo).toUri().toString();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private void share(HiveSession session, @Nullable String scratch) {
    String parent =
        scratch == null
            ? StringUtils.removeEnd(session.setting("fs.defaultFS"), "/") + "/tmp"
            : scratch;
    // A server on local files can only be one on this machine.
    if (scratch == null && parent.startsWith("file:")) {
      return;
    }
    try {
      Path folder = new Path(Locations.qualified(parent, conf), "hivejoin-" + UUID.randomUUID());
      if (StringUtils.containsAny(folder.toUri().getPath(), "*?[]{}\\")) {
        throw new WrongCallException(
            "Hive takes " + parent + " for a pattern; name a --scratch without * ? [ ] { } and \\");
      }
      create(folder);
      shared = folder;
      session.ownership().claim(folder);
      copiesLocalFiles = true;
      keepRightsBelow(folder);
    } catch (IOException | IllegalArgumentException e) {
      throw new RunFailedException(
          "cannot make a scratch folder in "
              + parent
              + " ("
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + "); name one that you and the server can write with --scratch"
              + (e instanceof AccessControlException
                      || e.getCause() instanceof AccessControlException
                  ? ". Under Kerberos, set HADOOP_CONF_DIR and run kinit"
                  : ""),
          e);
    }
  }

  /**
   * A server that does not run as its caller owns what it writes. The caller must still be able to
   * remove that, and SQL-standard authorization makes a table only over files that they may write.
   */
  private void keepRightsBelow(Path folder) throws IOException {
    FileSystem files = files(folder);
    AclEntry ownersRights =
        new AclEntry.Builder()
            .setScope(AclEntryScope.DEFAULT)
            .setType(AclEntryType.USER)
            .setName(files.getFileStatus(folder).getOwner())
            .setPermission(FsAction.ALL)
            .build();
    try {
      files.modifyAclEntries(folder, List.of(ownersRights));
    } catch (UnsupportedOperationException | AclException noAcls) {
      // An object store has no owners, and HDFS may have its access lists turned off.
    }
  }

  /**
   * Returns the setting that reads a small table without a job, where that is safe. Hive's fetch
   * keeps one input format of each name, which fails a later session that added the jar anew.
   */
  public Map<String, String> fetching(boolean small) {
    return Map.of("hive.fetch.task.conversion", small && loadedOnce ? "more" : "none");
  }

  /** Returns a name that no other table of hivejoin's own has, maybe with its database. */
  public String newTable(String purpose) {
    return tablePrefix + purpose + "_" + TABLES.incrementAndGet();
  }

  /** Returns a new, empty folder that Hive can read and write. */
  public Path newFolder(String purpose) {
    if (sharing != null) {
      sharing.run();
      sharing = null;
    }
    Path folder = new Path(shared, ++folders + "-" + purpose.replaceAll("\\W", "_"));
    Uncheck.run(() -> create(folder));
    return folder;
  }

  /** Returns the room for Hive's files, or nothing while those are a server's own affair. */
  public OptionalLong freeBytes() {
    return sharing == null
        ? OptionalLong.of(Uncheck.get(() -> files(shared).getStatus(shared).getRemaining()))
        : OptionalLong.empty();
  }

  /** On a cluster the folder's group may write, for a server that does not run as its caller. */
  public void create(Path folder) throws IOException {
    FileSystem.mkdirs(
        files(folder), folder, new FsPermission(Locations.isLocal(folder) ? "700" : "770"));
  }

  public FileSystem files(Path path) throws IOException {
    return SourceFile.fileSystemOf(path, conf);
  }

  Path write(Path folder, String name, IOConsumer<OutputStream> content) throws IOException {
    Path file = new Path(folder, name);
    try (OutputStream out = new BufferedOutputStream(files(file).create(file), 1 << 16)) {
      content.accept(out);
    }
    return file;
  }

  /** Returns the file, or a copy of it in a folder if the server cannot read it where it is. */
  public SourceFile reachable(SourceFile file, Path folder, int number) throws IOException {
    if (!copiesLocalFiles || !Locations.isLocal(file.path())) {
      return file;
    }
    String extension = FilenameUtils.getExtension(file.path().getName()).replaceAll("\\W", "_");
    try (InputStream in = files(file.path()).open(file.path())) {
      return new SourceFile(
          write(folder, "_copy-" + number + "." + extension, in::transferTo),
          file.name(),
          file.length(),
          file.modified());
    }
  }

  /** Makes a temporary table that holds the given rows. Each column is a name and a type. */
  public void createTable(
      HiveSession session, String table, List<String> columns, List<List<@Nullable String>> rows)
      throws IOException {
    createOver(session, table, columns, writeRows(rows));
  }

  /** Returns a new folder with the given rows, as {@code hj_rows} reads them. */
  public Path writeRows(List<List<@Nullable String>> rows) throws IOException {
    RowWriter writer = new RowWriter(Separator.TAB);
    rows.forEach(writer::addRow);
    Path folder = newFolder("table");
    write(folder, "rows", writer::drainTo);
    return folder;
  }

  /** Makes a temporary table over a folder of written rows. Each column is a name and a type. */
  public static void createOver(
      HiveSession session, String table, List<String> columns, Path folder) {
    session.execute(
        "CREATE TEMPORARY EXTERNAL TABLE "
            + table
            + " ("
            + String.join(", ", columns)
            + ") ${hivevar:hj_rows} LOCATION "
            + Hql.literal(folder.toString()));
    session.execute("ALTER TABLE " + table + " SET TBLPROPERTIES ('numRows' = '-1')");
  }

  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    try {
      if (copiesLocalFiles) {
        files(shared).delete(shared, true);
      }
    } catch (IOException unreachable) {
      // The run's own outcome matters more than a folder that cannot be reached to remove it.
    } finally {
      local.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
