package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Looks for a few values in some columns of files. */
public final class ValueSearch {
  private final List<String> values;
  private final List<byte[]> wanted;
  private final Configuration conf;

  public ValueSearch(Collection<String> values, Configuration conf) {
    this.values = new ArrayList<>(values);
    this.wanted = values.stream().map(value -> value.getBytes(UTF_8)).collect(toList());
    this.conf = conf;
  }

  /**
   * Returns the first that a file has, as in {@code teacher.txt:2: 'CS'}; or null.
   *
   * @param mayStartWithHeader whether a first record with no digit is passed over
   */
  public @Nullable String firstIn(FilePiece file, int[] columns, boolean mayStartWithHeader)
      throws IOException {
    boolean first = mayStartWithHeader;
    int[] places = Arrays.stream(columns).map(file.layout::placeOf).toArray();
    try (RecordSource source = CheckedRecords.skippingBad(file, conf)) {
      for (RecordBatch batch = source.next(); batch != null; batch = source.next()) {
        Records records = batch.records;
        for (int record = 0; record < records.size(); record++) {
          boolean header =
              first && records.recordText(record).chars().noneMatch(Character::isDigit);
          first = false;
          for (int place : places) {
            int found = indexOf(records, records.field(record, place));
            if (found >= 0 && !header) {
              return file.where(records.position(record), conf)
                  + "'"
                  + Excerpt.of(values.get(found))
                  + "'";
            }
          }
        }
      }
    } catch (BadInputException e) {
      throw new BadInputException(
          StringUtils.defaultString(
              BadInputException.foundIn(String.valueOf(e.getMessage())), e.getMessage()),
          e);
    }
    return null;
  }

  private int indexOf(Records records, int field) {
    for (int index = 0; field >= 0 && index < wanted.size(); index++) {
      if (records.holds(field, wanted.get(index))) {
        return index;
      }
    }
    return -1;
  }
}
