/** What a run publishes: files and kept tables. */
@NullMarked
package io.hivejoin.run.output;

import org.jspecify.annotations.NullMarked;
