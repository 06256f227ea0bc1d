/** Tests of a team's scripts: what the JUnit extension and the {@code test} command share. */
@NullMarked
package io.hivejoin.testing;

import org.jspecify.annotations.NullMarked;
