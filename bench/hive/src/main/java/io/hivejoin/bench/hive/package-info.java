/** The stock Hive peer. */
@NullMarked
package io.hivejoin.bench.hive;

import org.jspecify.annotations.NullMarked;
