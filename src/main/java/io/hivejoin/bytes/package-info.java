/** Hash tables and word-at-a-time tests over byte ranges. */
@NullMarked
package io.hivejoin.bytes;

import org.jspecify.annotations.NullMarked;
