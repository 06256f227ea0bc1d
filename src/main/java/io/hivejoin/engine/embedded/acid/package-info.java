/** Transactional tables on embedded Hive, set up when a statement first meets one. */
@NullMarked
package io.hivejoin.engine.embedded.acid;

import org.jspecify.annotations.NullMarked;
