/** Writes results as Markdown and as a chart. */
@NullMarked
package dev.ptxport.benchmarks.report;

import org.jspecify.annotations.NullMarked;
