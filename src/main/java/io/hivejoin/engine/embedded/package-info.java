/** Hive in this process, with every hook that it needs. */
@NullMarked
package io.hivejoin.engine.embedded;

import org.jspecify.annotations.NullMarked;
