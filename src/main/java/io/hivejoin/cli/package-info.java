/** The command line: options and exit statuses only. */
@NullMarked
package io.hivejoin.cli;

import org.jspecify.annotations.NullMarked;
