/** An account for people and for programs, and a result for a terminal. */
@NullMarked
package io.hivejoin.report;

import org.jspecify.annotations.NullMarked;
