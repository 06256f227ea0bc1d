/** What the harness and the peers agree on: the jobs, and how a peer is called. */
@NullMarked
package io.hivejoin.bench.common;

import org.jspecify.annotations.NullMarked;
