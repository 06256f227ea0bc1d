/**
 * Subclasses of Hive's operators that move rows a batch at a time, where Hive's own move one. Hive
 * plans and joins as ever, and a plan gives the same rows without them.
 */
@NullMarked
package io.hivejoin.engine.batch;

import org.jspecify.annotations.NullMarked;
