package io.hivejoin.engine.embedded.guard;

import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.GetPartitionsByNamesRequest;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.PartitionSpec;
import org.apache.hadoop.hive.metastore.api.PartitionsByExprRequest;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.utils.MetaStoreServerUtils;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.optimizer.ppr.PartitionExpressionForMetastore;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Hive filters the partitions of a temporary table with JavaScript, which Java no longer has, and
 * then finds none. This stands before its metastore client, and tests each partition with the
 * evaluator that other tables get. DROP PARTITION, which would do nothing, fails.
 */
final class TemporaryPartitions implements InvocationHandler {
  private final IMetaStoreClient client;

  private TemporaryPartitions(IMetaStoreClient client) {
    this.client = client;
  }

  static void guard() throws SemanticException {
    if (SessionState.get().getTempPartitions().isEmpty()) {
      return;
    }
    try {
      IMetaStoreClient client = Hive.get().getMSC();
      if (!(Proxy.isProxyClass(client.getClass())
          && Proxy.getInvocationHandler(client) instanceof TemporaryPartitions)) {
        Hive.get()
            .setMSC(Reflection.newProxy(IMetaStoreClient.class, new TemporaryPartitions(client)));
      }
    } catch (HiveException | MetaException e) {
      throw new SemanticException(e);
    }
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getName().equals("listPartitionsSpecByExpr")
        && arguments[0] instanceof PartitionsByExprRequest request
        && isTemporary(request.getDbName(), request.getTblName())) {
      @SuppressWarnings("unchecked")
      List<PartitionSpec> found = (List<PartitionSpec>) arguments[1];
      return find(request, found);
    }
    if (method.getName().equals("dropPartitions")
        && arguments[0] instanceof String database
        && arguments[1] instanceof String table
        && isTemporary(database, table)) {
      throw new MetaException(
          "Hive cannot drop a partition of the temporary table "
              + table
              + "; make it a table that is not temporary");
    }
    try {
      return method.invoke(client, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private static boolean isTemporary(String database, String table) {
    return SessionState.get().getTempTables().getOrDefault(database, Map.of()).containsKey(table);
  }

  /** Returns whether the rows of some partition found must still be filtered. */
  private boolean find(PartitionsByExprRequest request, List<PartitionSpec> found)
      throws TException {
    Table table = client.getTable(new GetTableRequest(request.getDbName(), request.getTblName()));
    List<String> names =
        new ArrayList<>(
            client.listPartitionNames(table.getDbName(), table.getTableName(), (short) -1));
    boolean undecided =
        new PartitionExpressionForMetastore()
            .filterPartitionsByExpr(
                table.getPartitionKeys(),
                request.getExpr(),
                request.getDefaultPartitionName(),
                names);
    if (!names.isEmpty()) {
      GetPartitionsByNamesRequest byNames =
          new GetPartitionsByNamesRequest(table.getDbName(), table.getTableName());
      byNames.setNames(names);
      found.addAll(
          MetaStoreServerUtils.getPartitionspecsGroupedByStorageDescriptor(
              table, client.getPartitionsByNames(byNames).getPartitions()));
    }
    return undecided;
  }
}
