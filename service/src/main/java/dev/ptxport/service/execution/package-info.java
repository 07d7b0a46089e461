/** Runs kernels: the endpoints, the queue in this process or in Valkey, and the worker node. */
@NullMarked
package dev.ptxport.service.execution;

import org.jspecify.annotations.NullMarked;
