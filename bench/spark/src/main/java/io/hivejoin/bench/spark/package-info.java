/** The Spark SQL peer. */
@NullMarked
package io.hivejoin.bench.spark;

import org.jspecify.annotations.NullMarked;
