/** The input format that frames records, and the formats of result and account tables. */
@NullMarked
package io.hivejoin.hive;

import org.jspecify.annotations.NullMarked;
