/** The JDBC driver that gives any statement its account. */
@NullMarked
package io.hivejoin.jdbc;

import org.jspecify.annotations.NullMarked;
