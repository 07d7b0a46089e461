/**
 * Respellings that change no result. Equal meanings can differ tenfold in speed on a driver, or
 * meet a fault in it.
 */
@NullMarked
package dev.ptxport.translator.drivers;

import org.jspecify.annotations.NullMarked;
