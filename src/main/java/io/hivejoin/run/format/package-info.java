/** Parquet, ORC and Excel's workbooks: their rows, read and written by their libraries. */
@NullMarked
package io.hivejoin.run.format;

import org.jspecify.annotations.NullMarked;
