/** Runs translated kernels beside their OpenCL C twins, in a process of their own. */
@NullMarked
package dev.ptxport.benchmarks.twins;

import org.jspecify.annotations.NullMarked;
