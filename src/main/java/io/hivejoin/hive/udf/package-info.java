/**
 * The functions, each in row and vector form. They only convert types: {@code text} does the work.
 */
@NullMarked
package io.hivejoin.hive.udf;

import org.jspecify.annotations.NullMarked;
