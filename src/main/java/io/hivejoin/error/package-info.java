/** The four ways in which a run fails, one for each exit status. */
@NullMarked
package io.hivejoin.error;

import org.jspecify.annotations.NullMarked;
