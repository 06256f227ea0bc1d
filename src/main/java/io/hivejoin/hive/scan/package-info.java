/** Reads the records of a table's files, split by split. */
@NullMarked
package io.hivejoin.hive.scan;

import org.jspecify.annotations.NullMarked;
