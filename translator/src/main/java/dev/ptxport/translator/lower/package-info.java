/** Turns checked PTX into the intermediate representation, one function at a time. */
@NullMarked
package dev.ptxport.translator.lower;

import org.jspecify.annotations.NullMarked;
