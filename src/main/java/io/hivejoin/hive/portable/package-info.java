/**
 * All of Hive's Java API that the UDF jar uses and that differs between Hive 3.1 and 4. The jar is
 * compiled against Hive 4; {@code Hive3LinkTest} checks that it links against both.
 */
@NullMarked
package io.hivejoin.hive.portable;

import org.jspecify.annotations.NullMarked;
