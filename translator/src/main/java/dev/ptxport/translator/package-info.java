/** The translator's entry point, {@link dev.ptxport.translator.Translator}. */
@NullMarked
package dev.ptxport.translator;

import org.jspecify.annotations.NullMarked;
