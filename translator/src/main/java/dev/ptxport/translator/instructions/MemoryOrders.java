package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.lower.Site;

/** The ordering that an instruction's {@code .sem} and {@code .scope} modifiers ask for. */
final class MemoryOrders {
  static final String SCOPES = ".cta|.cluster|.gpu|.sys";

  /** Relaxed, and across the device, unless the modifiers say otherwise. */
  static Ordering of(Site site) {
    return new Ordering(semantics(site), scope(site));
  }

  static Ordering.Scope scope(Site site) {
    return site.has("cta")
        ? Ordering.Scope.BLOCK
        : site.has("sys") ? Ordering.Scope.SYSTEM : Ordering.Scope.DEVICE;
  }

  private static Ordering.Semantics semantics(Site site) {
    if (site.has("acquire")) {
      return Ordering.Semantics.ACQUIRE;
    }
    if (site.has("release")) {
      return Ordering.Semantics.RELEASE;
    }
    return site.has("acq_rel")
        ? Ordering.Semantics.ACQUIRE_RELEASE
        : site.has("sc") ? Ordering.Semantics.SEQUENTIAL : Ordering.Semantics.RELAXED;
  }

  private MemoryOrders() {}
}
