/** The steps that need the whole module: reachability, inlining, memory layout and entry points. */
@NullMarked
package dev.ptxport.translator.link;

import org.jspecify.annotations.NullMarked;
