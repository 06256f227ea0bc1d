/** The benchmark's command line, its schedule of runs and its table. */
@NullMarked
package io.hivejoin.bench;

import org.jspecify.annotations.NullMarked;
