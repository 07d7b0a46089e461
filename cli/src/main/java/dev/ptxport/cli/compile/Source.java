package dev.ptxport.cli.compile;

import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * One PTX module of an input. It is loaded only when its turn comes, which bounds memory.
 *
 * @param unit its number, if the input holds several
 */
record Source(Input input, OptionalInt unit, Supplier<byte[]> ptx) {
  String name() {
    return unit.isPresent() ? input.name() + "(unit " + unit.getAsInt() + ")" : input.name();
  }
}
