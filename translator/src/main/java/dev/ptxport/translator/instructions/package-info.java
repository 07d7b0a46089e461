/**
 * What PTX's instructions mean: one file for each family, which lists its forms and lowers them.
 */
@NullMarked
package dev.ptxport.translator.instructions;

import org.jspecify.annotations.NullMarked;
