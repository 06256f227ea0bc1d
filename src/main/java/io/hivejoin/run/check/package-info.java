/** The checks of a run's result. */
@NullMarked
package io.hivejoin.run.check;

import org.jspecify.annotations.NullMarked;
