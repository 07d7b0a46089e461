/**
 * A small typed intermediate representation, close to SPIR-V.
 *
 * <p>Code that builds or reshapes control flow uses mutable {@link
 * dev.ptxport.translator.ir.Variable}s. One pass turns them into phis, so nothing else has to keep
 * phis right. A function belongs to one thread at a time.
 */
@NullMarked
package dev.ptxport.translator.ir;

import org.jspecify.annotations.NullMarked;
