/** The JSON forms of requests, cases, devices and results, read and written as streams. */
@NullMarked
package dev.ptxport.runner.json;

import org.jspecify.annotations.NullMarked;
