/** One run of a contender: its time, its memory and a digest of its rows. */
@NullMarked
package io.hivejoin.bench.measure;

import org.jspecify.annotations.NullMarked;
