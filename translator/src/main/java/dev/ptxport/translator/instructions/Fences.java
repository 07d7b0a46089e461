package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/** {@code membar} and {@code fence}. There is one proxy, so restricted fences are ordinary ones. */
final class Fences {
  private static final String SCOPE = "(" + MemoryOrders.SCOPES + ")";
  private static final String ACQUIRE_SHARED = ".acquire.sync_restrict::shared::cluster.cluster";
  private static final String RELEASE_SHARED = ".release.sync_restrict::shared::cta.cluster";

  static void define(Forms forms) {
    forms.effect("membar(.cta|.gl)", "", Fences::sequential);
    forms.effect("membar.sys", "", Fences::sequential).since(20);
    forms.effect("membar.proxy.alias", "", Fences::sequential).since(60);
    forms.effect("fence{.sc|.acq_rel|.acquire|.release}" + SCOPE, "", Fences::fence).since(70);
    forms.effect("fence.proxy.alias", "", Fences::fence).since(70);
    for (String modifiers :
        List.of(
            ACQUIRE_SHARED,
            RELEASE_SHARED,
            ".mbarrier_init.release.cluster",
            ".proxy.async{.global|.shared::cta|.shared::cluster}",
            ".proxy.async::generic" + ACQUIRE_SHARED,
            ".proxy.async::generic" + RELEASE_SHARED,
            ".proxy.tensormap::generic.release" + SCOPE)) {
      forms.effect("fence" + modifiers, "", Fences::fence).since(90);
    }
    forms
        .effect("fence.proxy.tensormap::generic.acquire" + SCOPE, "[], #128", Fences::fence)
        .since(90);
  }

  private static void sequential(Site site) {
    site.ir.fence(new Ordering(Ordering.Semantics.SEQUENTIAL, MemoryOrders.scope(site)));
  }

  private static void fence(Site site) {
    Ordering written = MemoryOrders.of(site);
    site.ir.fence(
        written.semantics() == Ordering.Semantics.RELAXED
            ? new Ordering(Ordering.Semantics.ACQUIRE_RELEASE, written.scope())
            : written);
  }

  private Fences() {}
}
