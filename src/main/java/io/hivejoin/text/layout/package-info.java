/** Finds a file's layout from its start. */
@NullMarked
package io.hivejoin.text.layout;

import org.jspecify.annotations.NullMarked;
