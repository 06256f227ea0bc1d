/** A statement as Hive's own parser sees it: what it reads, writes and joins. */
@NullMarked
package io.hivejoin.script.query;

import org.jspecify.annotations.NullMarked;
