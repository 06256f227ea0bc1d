package io.hivejoin.hive;

import com.google.common.collect.Maps;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.portable.PortableSerDe;
import io.hivejoin.hive.scan.TableDeclaration;
import io.hivejoin.hive.scan.TableScan;
import io.hivejoin.text.ReadOptions;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.IOConstants;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Gives a table one row for each record of its text files: as it is for {@link RecordSerDe}, or as
 * typed columns for {@link TextSerDe}. Instances are shared between tables, so all settings travel
 * in the splits.
 */
public final class RecordInputFormat
    implements InputFormat<RecordIdentifier, Writable>,
        VectorizedInputFormatInterface,
        CombineHiveInputFormat.AvoidSplitCombination {
  /** Set to false to have each file read by one task. */
  public static final String SPLIT = TableScan.SPLIT;

  /** What a reader of a split file says when lines turn out not to be records. */
  public static final String NEEDS_UNSPLIT = TableScan.NEEDS_UNSPLIT;

  /** Returns what Hive's properties of a table with this format say about its files. */
  public static TableDeclaration declarationOf(Properties table) {
    boolean typed =
        TextSerDe.class.getName().equals(table.getProperty(serdeConstants.SERIALIZATION_LIB));
    return new TableDeclaration(
        Maps.toMap(table.stringPropertyNames(), table::getProperty),
        typed ? columnTypes(table) : Collections.emptyMap());
  }

  private static Map<String, String> columnTypes(Properties table) {
    List<TypeInfo> types = PortableSerDe.columnTypesOf(table);
    Map<String, String> columns = new LinkedHashMap<>();
    for (String name : PortableSerDe.columnNamesOf(table)) {
      columns.put(name, types.get(columns.size()).getTypeName());
    }
    return columns;
  }

  @Override
  public InputSplit[] getSplits(JobConf job, int wantedSplits) throws IOException {
    TableScan scan = new TableScan(job, wantedSplits);
    PlannedTables planned = new PlannedTables(job);
    try {
      for (Path folder : FileInputFormat.getInputPaths(job)) {
        scan.add(
            folder, declarationOf(planned.propertiesOf(folder).orElseGet(() -> propertiesIn(job))));
      }
    } catch (HivejoinException e) {
      throw BadInputException.inHive(ReadOptions.withPropertiesFor(String.valueOf(e.getMessage())));
    }
    return scan.splits();
  }

  /** Only for a fetch, whose job has one table. Any other job has the properties of several. */
  private static Properties propertiesIn(JobConf job) {
    Properties properties = new Properties();
    for (Map.Entry<String, String> entry : job) {
      String key = entry.getKey();
      if (TableDeclaration.knows(key)
          || key.startsWith("column")
          || key.equals(serdeConstants.SERIALIZATION_LIB)) {
        properties.setProperty(key, unescaped(entry.getValue()));
      }
    }
    // A fetch adds the partition columns and the virtual ones to the usual list.
    if (job.getRaw(IOConstants.SCHEMA_EVOLUTION_COLUMNS) != null) {
      properties.setProperty(
          serdeConstants.LIST_COLUMNS, job.getRaw(IOConstants.SCHEMA_EVOLUTION_COLUMNS));
      properties.setProperty(
          serdeConstants.LIST_COLUMN_TYPES, job.getRaw(IOConstants.SCHEMA_EVOLUTION_COLUMNS_TYPES));
    }
    return properties;
  }

  @SuppressWarnings("deprecation") // Its successor is in commons-text, which Hive 3 lacks.
  private static String unescaped(String value) {
    return org.apache.commons.lang3.StringEscapeUtils.unescapeJava(value);
  }

  @Override
  public RecordReader<RecordIdentifier, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return TableScan.readerOf(split, job);
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[0];
  }

  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }
}
