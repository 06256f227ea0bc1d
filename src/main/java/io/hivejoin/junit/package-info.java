/** The JUnit 5 extension: Hive for tests, with assertions on rows and plans. */
@NullMarked
package io.hivejoin.junit;

import org.jspecify.annotations.NullMarked;
