/** Problems in the source, as data with spans, and their way to the user. */
@NullMarked
package dev.ptxport.translator.diagnostic;

import org.jspecify.annotations.NullMarked;
