/**
 * Maps CUDA's threads to OpenCL's work-items. Drivers are silently wrong on divergent barriers and
 * shuffles, so each kernel takes the fastest of three shapes that is provably right for it.
 */
@NullMarked
package dev.ptxport.translator.shape;

import org.jspecify.annotations.NullMarked;
