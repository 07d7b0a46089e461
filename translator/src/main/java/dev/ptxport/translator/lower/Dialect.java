package dev.ptxport.translator.lower;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.InstructionTable;
import dev.ptxport.translator.ir.Value;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The meaning of PTX's predefined names.
 *
 * @param systemCalls the functions, by name, that a module may call without defining them
 */
public record Dialect(
    InstructionTable<Meaning> instructions,
    BiFunction<Site, Argument.Special, Value> specialRegisters,
    Map<String, Routine> systemCalls) {}
