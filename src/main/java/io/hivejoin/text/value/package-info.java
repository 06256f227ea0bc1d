/** Typed values: reading them exactly, and finding the type of a column. */
@NullMarked
package io.hivejoin.text.value;

import org.jspecify.annotations.NullMarked;
