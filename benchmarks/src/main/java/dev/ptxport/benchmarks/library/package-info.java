/** JMH benchmarks of the translator. */
@NullMarked
package dev.ptxport.benchmarks.library;

import org.jspecify.annotations.NullMarked;
