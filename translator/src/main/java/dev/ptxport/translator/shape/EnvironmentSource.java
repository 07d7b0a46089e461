package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Value;

/** Gives the value that stands for each part of the environment. */
@FunctionalInterface
interface EnvironmentSource {
  Value valueOf(Environment part);
}
