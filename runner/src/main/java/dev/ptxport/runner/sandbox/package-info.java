/** Runs each job in a process of its own, inside bubblewrap. */
@NullMarked
package dev.ptxport.runner.sandbox;

import org.jspecify.annotations.NullMarked;
