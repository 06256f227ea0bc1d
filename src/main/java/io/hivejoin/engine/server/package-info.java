/** A HiveServer2 behind a URL, and our own warm one. */
@NullMarked
package io.hivejoin.engine.server;

import org.jspecify.annotations.NullMarked;
