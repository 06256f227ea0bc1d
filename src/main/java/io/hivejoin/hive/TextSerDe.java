package io.hivejoin.hive;

import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.scan.RecordText;
import io.hivejoin.hive.scan.TableDeclaration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.TimestampTZUtil;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;

/** Gives a table the typed columns of text files, which {@link RecordInputFormat} has read. */
public final class TextSerDe extends WritableRowSerDe {
  private TypedRow row = new TypedRow(0, ZoneOffset.UTC);

  /** For Hive, which then calls {@link #initialize}. */
  public TextSerDe() {}

  /** Each partition is read by the table's columns, whatever it had when it was added. */
  @Override
  public void initialize(Configuration conf, Properties table, Properties partition)
      throws SerDeException {
    super.initialize(conf, table, table);
    try {
      TableDeclaration unused = RecordInputFormat.declarationOf(table);
    } catch (HivejoinException e) {
      throw new SerDeException(e.getMessage(), e);
    }
    String zone =
        conf == null ? null : HiveConf.getVar(conf, HiveConf.ConfVars.HIVE_LOCAL_TIME_ZONE);
    row = new TypedRow(getColumnTypes().size(), TimestampTZUtil.parseTimeZone(zone));
  }

  /** Otherwise the metastore gets no types, and ALTER TABLE fails. */
  @Override
  public boolean shouldStoreFieldsInMetastore(Map<String, String> properties) {
    return true;
  }

  @Override
  public Object deserialize(Writable value) {
    return row.of((RecordText) value);
  }

  @Override
  public Writable serialize(Object values, ObjectInspector inspector) throws SerDeException {
    throw new SerDeException(
        "a table over text files is only read: hivejoin never changes an input");
  }
}
