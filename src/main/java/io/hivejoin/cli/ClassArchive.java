package io.hivejoin.cli;

import java.io.File;
import org.apache.commons.io.FileUtils;

/** The class-data archive that {@code run.sh} keeps, to start Java faster. */
final class ClassArchive {
  private ClassArchive() {}

  /**
   * Java runs without an archive that is stale or damaged. Once that is gone, run.sh makes a new
   * one. Only a file with the name that run.sh gives is removed.
   */
  static void discardIfUnusable() {
    String archive = System.getProperty("hivejoin.archive");
    if (archive != null
        && new File(archive).getName().matches("classes-\\d+-\\d+\\.jsa")
        && !System.getProperty("java.vm.info", "").contains("sharing")) {
      FileUtils.deleteQuietly(new File(archive));
    }
  }
}
