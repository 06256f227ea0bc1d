/** The SerDes and formats whose names users' tables store. */
@NullMarked
package io.hivejoin.hive;

import org.jspecify.annotations.NullMarked;
