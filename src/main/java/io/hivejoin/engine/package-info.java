/** A session on Hive, wherever that runs. */
@NullMarked
package io.hivejoin.engine;

import org.jspecify.annotations.NullMarked;
