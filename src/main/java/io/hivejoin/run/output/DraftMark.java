package io.hivejoin.run.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.embedded.TableSwap;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.net.NetUtils;

/**
 * The table properties that show a table to be a draft, and whose. They hold the draft's name, so
 * they say nothing of a table that was renamed or copied from one.
 */
final class DraftMark {
  private static final String NAME = TableSwap.MARK + "name";
  private static final String HOST = TableSwap.MARK + "host";
  private static final String PROCESS = TableSwap.MARK + "process";
  static final String KEYS = "'%s', '%s', '%s'".formatted(NAME, HOST, PROCESS);

  private static final Set<KeptName> IN_USE = ConcurrentHashMap.newKeySet();

  private final KeptName draft;

  DraftMark(KeptName draft) {
    this.draft = draft;
    IN_USE.add(draft);
  }

  String properties() {
    return "'%s' = '%s', '%s' = '%s', '%s' = '%s'"
        .formatted(
            NAME, plain(draft.toString()), HOST, host(), PROCESS, ProcessHandle.current().pid());
  }

  void release() {
    IN_USE.remove(draft);
  }

  /** Only the machine that made a draft can tell that its run has ended. */
  static boolean isAbandoned(TableInfo table, KeptName draft) {
    Map<String, String> mark = table.properties();
    long process = NumberUtils.toLong(mark.get(PROCESS));
    return plain(draft.toString()).equals(mark.get(NAME))
        && host().equals(mark.get(HOST))
        && (process == ProcessHandle.current().pid()
            ? !IN_USE.contains(draft)
            : ProcessHandle.of(process).isEmpty());
  }

  private static String host() {
    return plain(NetUtils.getLocalHostname());
  }

  /** Returns a text that Hive prints as it was given. */
  private static String plain(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
