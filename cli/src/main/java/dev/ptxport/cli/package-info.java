/** The {@code ptxport} command and its smaller subcommands. */
@NullMarked
package dev.ptxport.cli;

import org.jspecify.annotations.NullMarked;
