/** What to run and what came of it: requests, cases, devices and results. */
@NullMarked
package dev.ptxport.runner.model;

import org.jspecify.annotations.NullMarked;
