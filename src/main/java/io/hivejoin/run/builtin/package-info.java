/**
 * The commands whose HiveQL is filled in or repeated: {@code join}, {@code diff} and {@code
 * ancestors}.
 */
@NullMarked
package io.hivejoin.run.builtin;

import org.jspecify.annotations.NullMarked;
