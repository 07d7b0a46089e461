/** The runner behind {@code make bench}. */
@NullMarked
package dev.ptxport.benchmarks;

import org.jspecify.annotations.NullMarked;
