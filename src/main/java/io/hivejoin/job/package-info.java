/** The Java API. It starts at {@link io.hivejoin.job.Hivejoin}. */
@NullMarked
package io.hivejoin.job;

import org.jspecify.annotations.NullMarked;
