package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.ArrayList;
import java.util.List;

/** {@code mov}, with its packing and unpacking of vectors. */
final class Moves {
  static void define(Forms forms) {
    forms.pure("mov(.pred|.u16|.u32|.u64|.s16|.s32|.s64|.f32|.f64)", "=T, %&T", Moves::scalar);
    forms.pure("mov(.b16|.b32|.b64)", "=T*pack, %&T*pack", Moves::regroup);
    forms.pure("mov.b128", "=T*pack, T*pack", Moves::regroup).since(70);
    forms.pure("mov(.v2|.v4)(.b16|.b32|.u16|.u32|.s16|.s32|.f32)", "=T*v, %T*v", Moves::vector);
    forms.pure("mov.v2(.b64|.u64|.s64|.f64)", "=T*v, T*v", Moves::vector);
  }

  private static void scalar(Site site) {
    site.out(0, site.inBits(1));
  }

  private static void vector(Site site) {
    site.outAll(0, site.inAllBits(1));
  }

  private static void regroup(Site site) {
    int wanted = site.argument(0) instanceof Argument.Tuple tuple ? tuple.elements().size() : 1;
    wanted = Math.max(wanted, site.type().bits() / Long.SIZE);
    List<Value> parts = site.inAllBits(1);
    List<Value> regrouped = parts.size() == wanted ? parts : new ArrayList<>();
    if (parts.size() < wanted) {
      for (Value part : parts) {
        regrouped.addAll(site.ir.unpack(part, wanted / parts.size()));
      }
    } else if (parts.size() > wanted) {
      int each = parts.size() / wanted;
      for (int from = 0; from < parts.size(); from += each) {
        regrouped.add(site.ir.pack(parts.subList(from, from + each)));
      }
    }
    site.outAll(0, regrouped);
  }

  private Moves() {}
}
