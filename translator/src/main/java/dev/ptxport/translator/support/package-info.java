/** Small tools that every stage shares. */
@NullMarked
package dev.ptxport.translator.support;

import org.jspecify.annotations.NullMarked;
