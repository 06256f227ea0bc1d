package io.hivejoin.cluster;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * What befalls a task as it renames a file. A test arms a fault with a file in a folder, and the
 * first task to come to that moment takes the file away.
 */
enum Fault {
  FAILURE {
    @Override
    void strike() throws IOException {
      throw new IOException("a planned failure");
    }
  },
  KILL {
    @Override
    void strike() throws IOException, InterruptedException {
      new ProcessBuilder("sh", "-c", "kill -KILL " + ProcessHandle.current().pid()).start();
      STALL.strike();
    }
  },
  STALL {
    @Override
    void strike() throws InterruptedException {
      Thread.sleep(Long.MAX_VALUE);
    }
  };

  /** The worst times for a task to end: its work is done, and a part of it can be seen. */
  enum Moment {
    /** It has counted the orders and noted their bad records, in a draft. */
    BEFORE_A_RECEIPT,
    /** A whole file of the account is in place, which the next attempt writes again. */
    AFTER_ITS_ACCOUNT,
    /** So is a whole part of the result. */
    AFTER_ITS_ROWS
  }

  private static final String FOLDER = "faults.folder";

  abstract void strike() throws IOException, InterruptedException;

  /** Returns the settings of a server whose tasks look for faults in a folder. */
  static Map<String, String> settings(Path folder) {
    return Map.of(
        "hive.tez.java.opts", "<java> -D" + FOLDER + "=" + folder,
        "tez.am.task.max.failed.attempts", "6",
        "tez.am.node-blacklisting.enabled", "false",
        // It would hide a fault that tasks do not get over.
        "hive.query.reexecution.enabled", "false");
  }

  void arm(Path folder, Moment... moments) throws IOException {
    for (Moment moment : moments) {
      Files.createFile(folder.resolve(this + "." + moment));
    }
  }

  private static void reach(Moment moment) throws IOException {
    for (Fault fault : values()) {
      if (Files.deleteIfExists(Path.of(System.getProperty(FOLDER), fault + "." + moment))) {
        try {
          fault.strike();
        } catch (InterruptedException killed) {
          throw new InterruptedIOException();
        }
      }
    }
  }

  private static boolean renaming(Object source, IOSupplier<Boolean> rename) throws IOException {
    if (System.getProperty(FOLDER) == null) {
      return rename.get();
    }
    String path = source.toString();
    if (path.contains("/_receipts/")) {
      reach(Moment.BEFORE_A_RECEIPT);
    }
    boolean renamed = rename.get();
    if (path.contains("/_task_tmp.")) {
      reach(path.contains("-rows/") ? Moment.AFTER_ITS_ROWS : Moment.AFTER_ITS_ACCOUNT);
    }
    return renamed;
  }

  /** HDFS with the faults. */
  public static final class OnHdfs extends DistributedFileSystem {
    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      return renaming(from, () -> super.rename(from, to));
    }
  }

  /** S3A with the faults. */
  public static final class OnS3 extends S3AFileSystem {
    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      return renaming(from, () -> super.rename(from, to));
    }
  }
}
