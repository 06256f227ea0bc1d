package io.hivejoin.engine.embedded.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.serde.serdeConstants;

/**
 * Hive adds a last column to the held side of a partitioned full join, and numbers that side's
 * columns anew. The join still asks for them by their old names, so they get those back.
 */
final class PartitionedJoins {
  private static final String VALUE = "VALUE.";

  private PartitionedJoins() {}

  static void mend(BaseWork vertex) {
    if (vertex instanceof ReduceWork reducer
        && reducer.getReducer().getConf() instanceof MapJoinDesc join
        && join.isDynamicPartitionHashJoin()
        && join.getFilterMap() != null) {
      join.getExprs()
          .forEach(
              (side, values) -> {
                if (side != join.getPosBigTable() && join.getFilterMap()[side] != null) {
                  rename(reducer.getTagToValueDesc().get(side).getProperties(), values);
                }
              });
    }
  }

  private static void rename(Properties table, List<ExprNodeDesc> values) {
    List<String> names = new ArrayList<>();
    for (ExprNodeDesc value : values) {
      if (value instanceof ExprNodeColumnDesc column && column.getColumn().startsWith(VALUE)) {
        names.add(StringUtils.removeStart(column.getColumn(), VALUE));
      }
    }
    names.add("_filterTag");
    if (StringUtils.split(table.getProperty(serdeConstants.LIST_COLUMNS), ',').length
        == names.size()) {
      table.setProperty(serdeConstants.LIST_COLUMNS, String.join(",", names));
    }
  }
}
