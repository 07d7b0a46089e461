/** Turns a request into a job: the plain steps that a device carries out, per the kernel ABI. */
@NullMarked
package dev.ptxport.runner.job;

import org.jspecify.annotations.NullMarked;
