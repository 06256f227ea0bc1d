/** Records, fields and dates, over byte ranges. Knows nothing of Hive. */
@NullMarked
package io.hivejoin.text;

import org.jspecify.annotations.NullMarked;
