/** The plain MapReduce peer. */
@NullMarked
package io.hivejoin.bench.mapreduce;

import org.jspecify.annotations.NullMarked;
