/** The workloads and their seeded generators. */
@NullMarked
package io.hivejoin.bench.data;

import org.jspecify.annotations.NullMarked;
