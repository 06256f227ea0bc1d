package io.hivejoin.hive.udf;

import io.hivejoin.hive.scan.RecordBatch;
import io.hivejoin.hive.scan.RecordVector;
import io.hivejoin.text.Layout;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** The vector form of a function of a record and its layout, which is a column or a constant. */
abstract class RecordExpression extends RowwiseExpression {
  private static final long serialVersionUID = 1L;

  private final byte[] constantLayout;
  private transient @Nullable RecordCursor cursor;

  RecordExpression(int record, int layout, int output) {
    super(record, layout, output);
    constantLayout = new byte[0];
  }

  RecordExpression(int record, byte[] layout, int output) {
    super(record, -1, output);
    constantLayout = layout;
  }

  abstract void evaluateRecord(RecordCursor record, VectorizedRowBatch batch, int row);

  /** Returns the records as the input format framed them, unless Hive has copied the rows since. */
  final @Nullable RecordBatch framed(VectorizedRowBatch batch) {
    BytesColumnVector records = strings(batch, 0);
    RecordBatch framed = records instanceof RecordVector ? ((RecordVector) records).batch() : null;
    if (framed == null || input(1) < 0 || records.isRepeating) {
      return null;
    }
    BytesColumnVector layouts = strings(batch, 1);
    return layouts.isRepeating
            && framed.hasLayout(layouts.vector[0], layouts.start[0], layouts.length[0])
        ? framed
        : null;
  }

  @Override
  final void evaluateRow(VectorizedRowBatch batch, int row) {
    if (cursor == null) {
      cursor = new RecordCursor();
    }
    RecordBatch framed = framed(batch);
    if (framed == null) {
      BytesColumnVector records = strings(batch, 0);
      int at = at(records, row);
      cursor.scan(
          records.vector[at], records.start[at], records.length[at], layoutOf(cursor, batch, row));
    } else {
      cursor.moveTo(framed, row);
    }
    evaluateRecord(cursor, batch, row);
  }

  private Layout layoutOf(RecordCursor record, VectorizedRowBatch batch, int row) {
    if (input(1) < 0) {
      return record.layoutOf(constantLayout, 0, constantLayout.length);
    }
    BytesColumnVector layouts = strings(batch, 1);
    int at = at(layouts, row);
    return record.layoutOf(layouts.vector[at], layouts.start[at], layouts.length[at]);
  }
}
