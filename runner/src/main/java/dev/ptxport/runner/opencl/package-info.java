/**
 * Runs jobs on OpenCL devices in this process. A kernel is arbitrary native code, so the product
 * uses this package only inside the sandbox. The JVM needs {@code libjsig.so} preloaded.
 */
@NullMarked
package dev.ptxport.runner.opencl;

import org.jspecify.annotations.NullMarked;
