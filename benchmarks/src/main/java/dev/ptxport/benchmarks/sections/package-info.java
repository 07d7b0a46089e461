/** The measurements, each of which makes one table. */
@NullMarked
package dev.ptxport.benchmarks.sections;

import org.jspecify.annotations.NullMarked;
