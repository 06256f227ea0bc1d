package io.hivejoin.engine;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;

/**
 * {@link QuickLocalFileSystem} for Hadoop's other interface, {@code FileContext}. Tez copies jars
 * through that before each task, and Hadoop's own class starts a dozen child processes for it.
 */
public final class QuickLocalFs extends DelegateToFileSystem {
  /** For Hadoop. */
  public QuickLocalFs(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, new QuickLocalFileSystem.Raw(), conf, "file", /* authorityRequired= */ false);
  }

  /** Tez makes a fresh configuration for it, which only a default resource can reach. */
  public static void install() {
    Configuration.addDefaultResource("io/hivejoin/engine/quick-local-fs.xml");
  }

  @Override
  public int getUriDefaultPort() {
    return -1;
  }

  /** The rule of HDFS would refuse a colon. */
  @Override
  public boolean isValidName(String name) {
    return true;
  }
}
