/**
 * The binary forms in which jobs and results travel: to and from the sandbox, and through the
 * queue. What comes out of the sandbox is untrusted, so no length in it is believed.
 */
@NullMarked
package dev.ptxport.runner.wire;

import org.jspecify.annotations.NullMarked;
