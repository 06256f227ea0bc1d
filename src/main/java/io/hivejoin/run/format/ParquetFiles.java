package io.hivejoin.run.format;

import com.google.common.collect.Lists;
import io.hivejoin.engine.CancellableThread;
import io.hivejoin.hive.ValueText;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads Parquet. Hive's own format passes a schema on as text, which cannot hold a name with a
 * blank, and infers no type for a timestamp. So this calls the library below it.
 */
public final class ParquetFiles {
  // Each part reads the footer, which lists all row groups.
  private static final int MOST_PARTS = 32;
  private static final int ENOUGH_BYTES = 1 << 17;

  private final Path file;
  private final Configuration conf;
  private final MessageType schema;
  private final String writtenBy;
  private final ParquetPrimitives primitives;
  private final List<ParquetValues.Field> fields;

  private ParquetFiles(Path file, FileMetaData footer, Configuration conf) {
    this.file = file;
    this.conf = conf;
    schema = footer.getSchema();
    writtenBy = footer.getCreatedBy();
    primitives = new ParquetPrimitives(footer.getKeyValueMetaData());
    fields = new ParquetValues(primitives).fieldsOf(schema);
  }

  public static TypedRows read(Path file, Configuration conf) throws IOException {
    try (ParquetFileReader reader = open(file, conf)) {
      ParquetFiles parquet = new ParquetFiles(file, reader.getFileMetaData(), conf);
      List<Integer> groups =
          IntStream.range(0, reader.getRowGroups().size())
              .filter(group -> reader.getRowGroups().get(group).getRowCount() > 0)
              .boxed()
              .toList();
      return new TypedRows(
          parquet.schema.getFields().stream().map(Type::getName).toList(),
          parquet.fields.stream().map(ParquetValues.Field::type).toList(),
          Lists.partition(groups, groups.size() / MOST_PARTS + 1).stream()
              .<TypedRows.Part>map(some -> parquet.new RowGroups(some))
              .toList());
    }
  }

  private static ParquetFileReader open(Path file, Configuration conf) throws IOException {
    return ParquetFileReader.open(HadoopInputFile.fromPath(file, conf));
  }

  private final class RowGroups implements TypedRows.Part {
    private final List<Integer> groups;

    RowGroups(List<Integer> groups) {
      this.groups = groups;
    }

    private void forEachGroup(IOConsumer<PageReadStore> action) throws IOException {
      try (ParquetFileReader reader = open(file, conf)) {
        for (int group : groups) {
          action.accept(reader.readRowGroup(group));
        }
      }
    }

    @Override
    public void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException {
      forEachGroup(
          pages -> {
            RecordReader<Group> rows =
                new ColumnIOFactory(writtenBy)
                    .getColumnIO(schema)
                    .getRecordReader(pages, new GroupRecordConverter(schema));
            for (long row = 0; row < pages.getRowCount(); row++) {
              CancellableThread.check();
              action.accept(ParquetValues.of(fields, rows.read()));
            }
          });
    }

    @Override
    public void writeText(List<TypeInfo> types, OutputStream out) throws IOException {
      if (schema.getFields().stream()
          .allMatch(type -> type.isPrimitive() && !type.isRepetition(Type.Repetition.REPEATED))) {
        forEachGroup(pages -> writeFlat(pages, out));
      } else {
        TypedRows.Part.super.writeText(types, out);
      }
    }
  }

  private void writeFlat(PageReadStore pages, OutputStream out) throws IOException {
    ColumnReadStore store =
        new ColumnReadStoreImpl(
            pages, new GroupRecordConverter(schema).getRootConverter(), schema, writtenBy);
    ColumnReader[] columns =
        schema.getColumns().stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
    ParquetPrimitives.Primitive[] kinds =
        schema.getColumns().stream()
            .map(column -> primitives.of(column.getPrimitiveType()))
            .toArray(ParquetPrimitives.Primitive[]::new);
    RowWriter writer = new RowWriter(Separator.TAB);
    ValueText text = new ValueText(writer);
    for (long row = 0; row < pages.getRowCount(); row++) {
      for (int place = 0; place < columns.length; place++) {
        ColumnReader column = columns[place];
        if (column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel()) {
          writer.addNull();
        } else {
          kinds[place].speller().accept(column, text);
        }
        column.consume();
      }
      writer.endRow();
      if (writer.length() >= ENOUGH_BYTES) {
        CancellableThread.check();
        TypedRows.drain(writer, out);
      }
    }
    TypedRows.drain(writer, out);
  }
}
