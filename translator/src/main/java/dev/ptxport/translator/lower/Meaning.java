package dev.ptxport.translator.lower;

import java.util.function.Consumer;

/** What an instruction does, and how it takes a guard. */
public record Meaning(Guarding guarding, Consumer<Site> lowering) {
  public enum Guarding {
    /** It only computes, so it runs anyway, and the guard selects between old and new values. */
    SELECT,
    /** The guard branches around it. */
    BRANCH,
    /** It reads {@link Site#guard} itself. */
    OWN
  }
}
