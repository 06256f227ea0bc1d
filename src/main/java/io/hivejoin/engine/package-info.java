/**
 * A connection to Hive: embedded, remote, or our own server. Only this package knows Hive's
 * insides.
 */
@NullMarked
package io.hivejoin.engine;

import org.jspecify.annotations.NullMarked;
