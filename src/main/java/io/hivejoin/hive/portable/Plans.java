package io.hivejoin.hive.portable;

import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;

/** The parts of a plan whose getters have another return type in each version. */
public final class Plans {
  private Plans() {}

  @SuppressWarnings("unchecked")
  public static Map<Path, PartitionDesc> partitionsOf(MapWork work) {
    try {
      return (Map<Path, PartitionDesc>)
          MapWork.class.getMethod("getPathToPartitionInfo").invoke(work);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
