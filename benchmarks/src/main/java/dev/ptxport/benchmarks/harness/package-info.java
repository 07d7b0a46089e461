/** Starts, calls and times the product and its peers. */
@NullMarked
package dev.ptxport.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
