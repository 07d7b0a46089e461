/** Exact floating-point arithmetic that devices lack, built from the operations that they have. */
@NullMarked
package dev.ptxport.translator.numeric;

import org.jspecify.annotations.NullMarked;
