package io.hivejoin.hive.portable;

import com.google.common.base.Splitter;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A SerDe that knows its columns, as those of Hive 4 do and those of Hive 3 do not. */
public abstract class PortableSerDe extends AbstractSerDe {
  private List<String> names = Collections.emptyList();
  private List<TypeInfo> types = Collections.emptyList();

  protected PortableSerDe() {}

  public static List<String> columnNamesOf(Properties table) {
    return Splitter.on(table.getProperty(serdeConstants.COLUMN_NAME_DELIMITER, ","))
        .omitEmptyStrings()
        .splitToList(table.getProperty(serdeConstants.LIST_COLUMNS, ""));
  }

  public static List<TypeInfo> columnTypesOf(Properties table) {
    return TypeInfoUtils.getTypeInfosFromTypeString(
        table.getProperty(serdeConstants.LIST_COLUMN_TYPES, ""));
  }

  /** Hive 3 calls this form too. */
  public final void initialize(Configuration conf, Properties table) throws SerDeException {
    initialize(conf, table, table);
  }

  /** Does not call Hive's, which in Hive 3 calls the other form. */
  @Override
  public void initialize(Configuration conf, Properties table, Properties partition)
      throws SerDeException {
    Properties merged = SerDeUtils.createOverlayedProperties(table, partition);
    names = columnNamesOf(merged);
    types = columnTypesOf(merged);
  }

  @Override
  public final List<String> getColumnNames() {
    return names;
  }

  @Override
  public final List<TypeInfo> getColumnTypes() {
    return types;
  }

  /** Abstract in Hive 3. */
  @Override
  public @Nullable SerDeStats getSerDeStats() {
    return null;
  }
}
