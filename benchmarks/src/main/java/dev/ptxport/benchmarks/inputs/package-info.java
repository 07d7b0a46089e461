/** Makes PTX modules of any size. */
@NullMarked
package dev.ptxport.benchmarks.inputs;

import org.jspecify.annotations.NullMarked;
