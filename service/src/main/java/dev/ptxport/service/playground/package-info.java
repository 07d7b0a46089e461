/** The playground's pages, and the views of the translator that only it needs. */
@NullMarked
package dev.ptxport.service.playground;

import org.jspecify.annotations.NullMarked;
