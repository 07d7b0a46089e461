/** Reads PTX text into records with spans, one module-level item at a time. ANTLR stays in here. */
@NullMarked
package dev.ptxport.translator.syntax;

import org.jspecify.annotations.NullMarked;
