package io.hivejoin.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import io.hivejoin.hive.portable.PortableSerDe;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** A SerDe between {@link Text} and lists of the standard writables of the table's columns. */
abstract class WritableRowSerDe extends PortableSerDe {
  // A fetch asks for it for each row.
  private @Nullable ObjectInspector inspector;

  @Override
  public ObjectInspector getObjectInspector() {
    return requireNonNull(inspector);
  }

  @Override
  public void initialize(Configuration conf, Properties table, Properties partition)
      throws SerDeException {
    super.initialize(conf, table, partition);
    // DESCRIBE shows the comments that the inspector has.
    List<String> comments =
        Splitter.on('\0').splitToList(table.getProperty("columns.comments", ""));
    inspector =
        ObjectInspectorFactory.getStandardStructObjectInspector(
            getColumnNames(),
            getColumnTypes().stream()
                .map(TypeInfoUtils::getStandardWritableObjectInspectorFromTypeInfo)
                .collect(toList()),
            comments.size() == getColumnNames().size() ? comments : null);
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return Text.class;
  }
}
