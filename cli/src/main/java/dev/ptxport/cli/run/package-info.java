/** {@code ptxport run} and {@code ptxport devices}, on this machine or on a fleet. */
@NullMarked
package dev.ptxport.cli.run;

import org.jspecify.annotations.NullMarked;
