package io.hivejoin.hive;

import io.hivejoin.hive.portable.Plans;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.SMBMapJoinOperator;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.plan.FetchWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The tables that a job's plan reads, by their folders. A fetch has no plan, and so none. */
final class PlannedTables {
  private final Map<Path, TableDesc> byFolder = new HashMap<>();

  PlannedTables(JobConf job) {
    if (Utilities.getPlanPath(job) == null) {
      return;
    }
    MapWork merged = (MapWork) Utilities.getMergeWork(job);
    MapWork work = merged == null ? Utilities.getMapWork(job) : merged;
    if (work == null) {
      return;
    }
    // On the mr engine, a task may itself fetch the other tables of a join.
    addFetched(work.getMapRedLocalWork());
    for (Operator<?> operator : work.getAllOperators()) {
      if (operator instanceof SMBMapJoinOperator) {
        addFetched(((SMBMapJoinOperator) operator).getConf().getLocalWork());
      }
    }
    Plans.partitionsOf(work).forEach((folder, part) -> byFolder.put(folder, part.getTableDesc()));
  }

  private void addFetched(@Nullable MapredLocalWork work) {
    if (work == null || work.getAliasToFetchWork() == null) {
      return;
    }
    for (FetchWork fetch : work.getAliasToFetchWork().values()) {
      if (fetch.isPartitioned()) {
        fetch.getPartDir().forEach(folder -> byFolder.put(folder, fetch.getTblDesc()));
      } else {
        byFolder.put(fetch.getTblDir(), fetch.getTblDesc());
      }
    }
  }

  /** Takes a table's folder or, as a join of buckets does, one of its files. */
  Optional<Properties> propertiesOf(Path path) {
    for (Path place = path; place != null; place = place.getParent()) {
      TableDesc table =
          byFolder.getOrDefault(place, byFolder.get(Path.getPathWithoutSchemeAndAuthority(place)));
      if (table != null) {
        return Optional.of(table.getProperties());
      }
    }
    return Optional.empty();
  }
}
