package dev.ptxport.translator.shape;

import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.ir.EntryPoint;

/** A finished kernel. */
public record Launchable(EntryPoint entryPoint, Kernel reflection) {}
