package io.hivejoin.hive;

import static java.util.stream.Collectors.toList;

import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** A SerDe between {@link Text} and lists of the standard writables of the table's columns. */
abstract class WritableRowSerDe extends AbstractSerDe {
  @Override
  public ObjectInspector getObjectInspector() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        getColumnNames(),
        getColumnTypes().stream()
            .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
            .collect(toList()));
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }
}
