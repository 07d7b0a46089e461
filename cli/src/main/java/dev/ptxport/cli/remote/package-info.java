/** The client of a ptxport service. */
@NullMarked
package dev.ptxport.cli.remote;

import org.jspecify.annotations.NullMarked;
