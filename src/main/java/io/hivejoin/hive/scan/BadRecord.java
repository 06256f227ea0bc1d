package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Fault;
import io.hivejoin.text.Layout;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** A record that its layout does not allow. */
public final class BadRecord {
  private final int fileNumber;
  private final long position;
  private final Fault fault;
  private final byte[] bytes;

  BadRecord(int fileNumber, long position, Fault fault, byte[] bytes) {
    this.fileNumber = fileNumber;
    this.position = position;
    this.fault = fault;
    this.bytes = bytes;
  }

  public int fileNumber() {
    return fileNumber;
  }

  public long position() {
    return position;
  }

  public String reason() {
    return fault.reason();
  }

  public String text() {
    return new String(bytes, UTF_8);
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Explains the fault, after a start such as {@code family.txt:3: }. */
  public String explain(String where, Layout layout) {
    return where
        + fault.reason()
        + "\n  record: "
        + Excerpt.of(text())
        + "\n  read as: "
        + layout
        + "\n  to mend it: "
        + fault.remedy();
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(fileNumber);
    out.writeLong(position);
    Text.writeString(out, fault.reason());
    Text.writeString(out, fault.remedy());
    WritableUtils.writeVInt(out, bytes.length);
    out.write(bytes);
  }

  static BadRecord read(DataInput in) throws IOException {
    return new BadRecord(
        in.readInt(),
        in.readLong(),
        new Fault(Text.readString(in), Text.readString(in)),
        readBytes(in));
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[WritableUtils.readVInt(in)];
    in.readFully(bytes);
    return bytes;
  }
}
