/** The account of a run, and what Hive's plan says. */
@NullMarked
package io.hivejoin.verify;

import org.jspecify.annotations.NullMarked;
