/** The programs that are timed, each as a command line. */
@NullMarked
package io.hivejoin.bench.contender;

import org.jspecify.annotations.NullMarked;
