/** {@code ptxport compile}: inputs become jobs, each translated here or by a server. */
@NullMarked
package dev.ptxport.cli.compile;

import org.jspecify.annotations.NullMarked;
