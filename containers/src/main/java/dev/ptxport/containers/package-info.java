/**
 * Finds the PTX in what nvcc leaves behind. Start at {@link dev.ptxport.containers.Container}.
 *
 * <p>Input is untrusted: every offset is checked, work is linear in the file's size, and nothing is
 * decompressed beyond a limit that the caller gives.
 */
@NullMarked
package dev.ptxport.containers;

import org.jspecify.annotations.NullMarked;
