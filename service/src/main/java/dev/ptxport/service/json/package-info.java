/** The JSON form of a translation. Free of Spring, so that the command line can use it. */
@NullMarked
package dev.ptxport.service.json;

import org.jspecify.annotations.NullMarked;
