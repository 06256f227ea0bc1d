/** Guards against the wrong answers of Hive that depend on a statement's shape. */
@NullMarked
package io.hivejoin.engine.embedded.guard;

import org.jspecify.annotations.NullMarked;
