/** The DuckDB peer. */
@NullMarked
package io.hivejoin.bench.duckdb;

import org.jspecify.annotations.NullMarked;
