/**
 * One run: bind the inputs, execute, check, publish. {@link io.hivejoin.job.Hivejoin} is the Java
 * API.
 */
@NullMarked
package io.hivejoin.job;

import org.jspecify.annotations.NullMarked;
