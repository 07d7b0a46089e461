/**
 * Transformations of one function at a time. {@link dev.ptxport.translator.passes.Pipeline} lists
 * them.
 */
@NullMarked
package dev.ptxport.translator.passes;

import org.jspecify.annotations.NullMarked;
