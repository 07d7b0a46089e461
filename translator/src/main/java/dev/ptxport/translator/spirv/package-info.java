/** Instruction selection, the binary writer and the disassembler. Nothing here knows of PTX. */
@NullMarked
package dev.ptxport.translator.spirv;

import org.jspecify.annotations.NullMarked;
