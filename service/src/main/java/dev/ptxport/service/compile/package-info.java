/** Translation over HTTP: the endpoints, the worker pool and single flight. */
@NullMarked
package dev.ptxport.service.compile;

import org.jspecify.annotations.NullMarked;
