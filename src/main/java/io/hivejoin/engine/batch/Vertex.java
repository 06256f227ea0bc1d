package io.hivejoin.engine.batch;

import io.hivejoin.hive.BatchSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.ptf.VectorPTFOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezEdgeProperty.EdgeType;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.apache.hadoop.hive.ql.plan.UnionWork;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;

/** One vertex of a plan, into which our operators are put. */
record Vertex(TezWork plan, BaseWork work) {
  void useBatchSinks() throws HiveException {
    for (VectorFileSinkOperator sink : all(VectorFileSinkOperator.class)) {
      if (sink.getClass() == VectorFileSinkOperator.class && BatchSink.canReplace(sink)) {
        replace(sink, new BatchSink(sink));
      }
    }
  }

  void useGroupTables() throws HiveException {
    for (VectorGroupByOperator stock : all(VectorGroupByOperator.class)) {
      if (BatchGroups.canReplace(stock)) {
        replace(stock, new BatchGroups(stock));
      }
    }
  }

  void useLookupTables() throws HiveException {
    for (VectorMapJoinCommonOperator stock : all(VectorMapJoinCommonOperator.class)) {
      MapJoinDesc join = stock.getConf();
      VectorMapJoinDesc form = (VectorMapJoinDesc) stock.getVectorDesc();
      String lookup = join.getParentToInput().getOrDefault(1 - join.getPosBigTable(), "");
      if (BatchKeys.takes(form.getVectorMapJoinInfo().getBigTableKeyTypeInfos())
          && form.getVectorMapJoinVariation() != VectorMapJoinDesc.VectorMapJoinVariation.LEFT_ANTI
          && !join.isBucketMapJoin()
          && sendBlocks(lookup, EdgeType.BROADCAST_EDGE, EdgeType.CUSTOM_SIMPLE_EDGE)) {
        // With this kind, Hive takes the table as the loader made it.
        form.setHashTableImplementationType(VectorMapJoinDesc.HashTableImplementationType.FAST);
        form.setHashTableKind(VectorMapJoinDesc.HashTableKind.HASH_MAP);
        replace(stock, join.isNoOuterJoin() ? new InnerJoin(stock) : new OuterJoin(stock));
      }
    }
  }

  /** Has a vectorized reducer get its rows in blocks, unless it needs a batch for each key. */
  void useBlocks() {
    if (!(work instanceof ReduceWork reducer) || !work.getVectorMode()) {
      return;
    }
    Operator<?> root = reducer.getReducer();
    boolean joins = root instanceof InnerJoin || root instanceof OuterJoin;
    int tag = reducer.getTagToValueDesc().size() > 1 ? reducer.getTag() : 0;
    String input = reducer.getTagToInput().getOrDefault(tag, "");
    Optional<VectorGroupByDesc> merger = mergerOf(root);
    if (root.batchNeedsClone()
        || !merger.map(BatchGroups::hasUsualFunctions).orElse(true)
        || work.getAllOperators().stream()
            .anyMatch(
                operator ->
                    operator instanceof VectorPTFOperator
                        || (operator != root && mergerOf(operator).isPresent()))
        || !sendBlocks(input, joins ? EdgeType.CUSTOM_SIMPLE_EDGE : EdgeType.SIMPLE_EDGE)) {
      return;
    }
    // In this mode, Hive finds the end of each group itself.
    merger.ifPresent(
        groups -> groups.setProcessingMode(VectorGroupByDesc.ProcessingMode.STREAMING));
    BlockSource source = new BlockSource(reducer, tag, !joins);
    source.setChildOperators(listOf(root));
    root.setParentOperators(new ArrayList<>(Collections.nCopies(tag, null)));
    root.getParentOperators().add(source);
    reducer.setReducer(source);
  }

  /** Returns the form of a grouping that takes each batch for one group. */
  private static Optional<VectorGroupByDesc> mergerOf(Operator<?> operator) {
    return operator instanceof VectorGroupByOperator groups
        ? Optional.of((VectorGroupByDesc) groups.getVectorDesc())
            .filter(
                form -> form.getProcessingMode() == VectorGroupByDesc.ProcessingMode.MERGE_PARTIAL)
        : Optional.empty();
  }

  /** Returns whether an input comes by one of some edges, and if so has it send blocks. */
  private boolean sendBlocks(String input, EdgeType... edges) {
    BaseWork parent = plan.getWorkMap().get(input);
    if (!plan.getParents(work).contains(parent)
        || !List.of(edges).contains(plan.getEdgeType(parent, work))) {
      return false;
    }
    EdgeType edge = plan.getEdgeType(parent, work);
    int partitions =
        edge != EdgeType.BROADCAST_EDGE && work instanceof ReduceWork reducer
            ? reducer.getNumReduceTasks()
            : 1;
    if (partitions < 1 || plan.getEdgeProperty(parent, work).isAutoReduce()) {
      return false;
    }
    List<BaseWork> senders =
        parent instanceof UnionWork
            ? plan.getChildren(parent).stream()
                .filter(member -> plan.getEdgeType(parent, member) == EdgeType.CONTAINS)
                .toList()
            : List.of(parent);
    List<Operator<?>> sinks =
        senders.stream()
            .flatMap(sender -> sender.getAllOperators().stream())
            .filter(
                sink -> sink.getIsReduceSink() && work.getName().equals(sink.getReduceOutputName()))
            .toList();
    if (sinks.size() != senders.size()) {
      return false;
    }
    sinks.forEach(
        sink -> putBefore(sink, new BlockSink(sink, partitions, edge == EdgeType.SIMPLE_EDGE)));
    return true;
  }

  private <T> List<T> all(Class<T> type) {
    return work.getAllOperators().stream().filter(type::isInstance).map(type::cast).toList();
  }

  private void replace(Operator<?> stock, Operator<?> ours) {
    ours.setParentOperators(stock.getParentOperators());
    ours.setChildOperators(stock.getChildOperators());
    stock.getParentOperators().forEach(parent -> parent.replaceChild(stock, ours));
    stock.getChildOperators().forEach(child -> child.replaceParent(stock, ours));
    if (work instanceof ReduceWork reducer && reducer.getReducer() == stock) {
      reducer.setReducer(ours);
    }
  }

  private static void putBefore(Operator<?> sink, Operator<?> ours) {
    ours.setParentOperators(sink.getParentOperators());
    sink.getParentOperators().forEach(parent -> parent.replaceChild(sink, ours));
    ours.setChildOperators(listOf(sink));
    sink.setParentOperators(listOf(ours));
  }

  private static List<Operator<? extends OperatorDesc>> listOf(Operator<?> operator) {
    return new ArrayList<>(List.of(operator));
  }
}
