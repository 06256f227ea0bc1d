package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Dates;
import io.hivejoin.text.TypedColumn;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A column of dates or times. A date takes no time but midnight, and a timestamp no zone. */
final class Moments extends ColumnValues {
  private final MomentReader reader;
  private final ColumnType.Kind kind;
  private final int[] nanos;
  private final @Nullable ZoneOffset[] offsets;

  Moments(TypedColumn column, int place, int capacity) {
    super(column, place, capacity);
    reader = new MomentReader(column.datePattern());
    kind = column.type().kind();
    nanos = new int[capacity];
    offsets = new ZoneOffset[capacity];
  }

  @Override
  public int nanos(int record) {
    return nanos[record];
  }

  @Override
  public @Nullable ZoneOffset offset(int record) {
    return offsets[record];
  }

  @Override
  boolean read(byte[] text, int start, int length, int record) {
    if (!reader.read(text, start, length)) {
      return false;
    }
    if (kind == ColumnType.Kind.DATE) {
      numbers[record] = reader.second / MomentReader.DAY;
      return reader.isWholeDay();
    }
    numbers[record] = reader.second;
    nanos[record] = reader.nanos;
    offsets[record] = reader.offset;
    return kind != ColumnType.Kind.TIMESTAMP || reader.isInUtcOrNoZone();
  }

  @Override
  String remedy(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    if (reader.read(bytes, 0, bytes.length)) {
      return reader.isInUtcOrNoZone()
          ? "make the column a TIMESTAMP, which keeps the time"
          : "make the column a TIMESTAMP WITH LOCAL TIME ZONE, which heeds the offset";
    }
    return Dates.isAmbiguous(value) ? reader.dates.faultOf(value).remedy() : remedyForWord();
  }
}
