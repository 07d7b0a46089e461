/** What goes into a translation and what comes out: plain, immutable data. */
@NullMarked
package dev.ptxport.translator.api;

import org.jspecify.annotations.NullMarked;
