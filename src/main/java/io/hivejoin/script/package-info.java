/** HiveQL as text: statements, variables, hints, and a job's header. */
@NullMarked
package io.hivejoin.script;

import org.jspecify.annotations.NullMarked;
