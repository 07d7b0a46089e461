/** What the commands share: the process's surroundings, exit codes, messages and output files. */
@NullMarked
package dev.ptxport.cli.io;

import org.jspecify.annotations.NullMarked;
