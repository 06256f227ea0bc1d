/** One run, and the way of each of its statements. */
@NullMarked
package io.hivejoin.run;

import org.jspecify.annotations.NullMarked;
