/** The files that a run reads, bound to its tables. */
@NullMarked
package io.hivejoin.run.input;

import org.jspecify.annotations.NullMarked;
