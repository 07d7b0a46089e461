package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.check.Binding;
import dev.ptxport.translator.check.Register;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code ld}, {@code ldu} and {@code st}. A vector moves element by element, as the memory model
 * has it.
 */
final class LoadsAndStores {
  private static final String TYPE =
      "(.b8|.b16|.b32|.b64|.b128|.u8|.u16|.u32|.u64|.s8|.s16|.s32|.s64|.f32|.f64)";
  private static final String DATA = "{.v2|.v4|.v8}" + TYPE;
  private static final String SHARED = ".shared|.shared::cta";
  private static final String EVICTION =
      ".L1::evict_normal|.L1::evict_unchanged|.L1::evict_first|.L1::evict_last|.L1::no_allocate";
  private static final String L2_POLICY =
      "{.L2::evict_normal|.L2::evict_first|.L2::evict_last}{.L2::cache_hint}";
  private static final String PREFETCH = "{.L2::64B|.L2::128B|.L2::256B}";
  private static final String ORDERED =
      "(" + MemoryOrders.SCOPES + "){.global|" + SHARED + "}{" + EVICTION + "}" + L2_POLICY;
  private static final int WIDEST_BITS = 256;

  static void define(Forms forms) {
    String loads = "=~T*v, [], u64?";
    forms.effect(
        "ld{.weak}{.const|.global|.local|.param|.param::entry|.param::func|"
            + SHARED
            + "}{.ca|.cg|.cs|.lu|.cv|"
            + EVICTION
            + "}"
            + L2_POLICY
            + PREFETCH
            + DATA,
        loads,
        LoadsAndStores::load);
    forms
        .effect(
            "ld.global.nc{.ca|.cg|.cs|" + EVICTION + "}" + L2_POLICY + PREFETCH + DATA,
            loads,
            LoadsAndStores::load)
        .since(32);
    forms.effect(
        "ld.volatile{.global|.local|" + SHARED + "}" + PREFETCH + DATA,
        "=~T*v, []",
        LoadsAndStores::load);
    forms
        .effect("ld(.relaxed|.acquire)" + ORDERED + PREFETCH + DATA, loads, LoadsAndStores::load)
        .since(70);
    forms.effect("ld.mmio.relaxed.sys{.global}" + TYPE, "=~T, []", LoadsAndStores::load).since(70);
    forms.effect("ldu{.global}{.v2|.v4}" + TYPE, "=~T*v, []", LoadsAndStores::load);

    String stores = "[], ~T*v_, u64?";
    forms.effect(
        "st{.weak}{.global|.local|.param|.param::func|"
            + SHARED
            + "}{.wb|.cg|.cs|.wt|"
            + EVICTION
            + "}"
            + L2_POLICY
            + DATA,
        stores,
        LoadsAndStores::store);
    forms.effect(
        "st.volatile{.global|.local|" + SHARED + "}" + DATA, "[], ~T*v_", LoadsAndStores::store);
    forms.effect("st(.relaxed|.release)" + ORDERED + DATA, stores, LoadsAndStores::store).since(70);
    forms.effect("st.mmio.relaxed.sys{.global}" + TYPE, "[], ~T", LoadsAndStores::store).since(70);

    forms.refuse(Unsupported.CLUSTERS, "ld.shared::cluster", "st.shared::cluster", "st.async");
    forms.refuse("bulk operations are not translated", "st.bulk");
  }

  private static void load(Site site) {
    Builder ir = site.ir;
    Type type = Register.irType(site.type());
    Address start = site.address(1);
    int count = wordCount(site, 0);
    if (site.type() == PtxType.B128 && isOrdered(site)) {
      site.outAll(0, WideAtomics.load(site, start));
      return;
    }
    List<Value> words = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      Address address = ir.offset(start, (long) i * type.bytes());
      if (!isOrdered(site)) {
        words.add(
            ir.access(
                site.has("volatile") || site.has("cv") ? Op.VOLATILE_LOAD : Op.LOAD,
                type,
                null,
                address));
      } else if (type.bits() >= 32) {
        words.add(
            ir.access(Op.ATOMIC_LOAD, Type.integer(type.bits()), MemoryOrders.of(site), address));
      } else {
        words.add(ir.access(Op.VOLATILE_LOAD, type, null, address));
        fenceIf(site, "acquire");
      }
    }
    site.outAll(0, words);
  }

  private static void store(Site site) {
    Builder ir = site.ir;
    if (site.argument(0) instanceof Argument.Location(_, Binding.Memory variable, _, _, _)
        && variable != null
        && isReadOnly(variable, site.space())) {
      throw new Problem(
          Code.READ_ONLY, site.span(0), "`{}` can only be read", variable.declaration().name());
    }
    if (site.argument(1) == Argument.Sink.SINK) {
      throw site.invalidOperand(1, "`st` needs a value to store");
    }
    Address start = site.address(0);
    int count = wordCount(site, 1);
    List<Value> words = site.inAllBits(1);
    if (site.type() == PtxType.B128 && isOrdered(site)) {
      WideAtomics.exchange(site, start, words);
      return;
    }
    for (int i = 0; i < count; i++) {
      if (site.argument(1) instanceof Argument.Tuple tuple
          && tuple.elements().get(i * tuple.elements().size() / count) == Argument.Sink.SINK) {
        continue;
      }
      Value word = words.get(i);
      Address address = ir.offset(start, (long) i * word.type().bytes());
      if (!isOrdered(site)) {
        ir.access(
            site.has("volatile") ? Op.VOLATILE_STORE : Op.STORE, Type.VOID, null, address, word);
      } else if (word.type().bits() >= 32) {
        ir.access(Op.ATOMIC_STORE, Type.VOID, MemoryOrders.of(site), address, ir.bits(word));
      } else {
        fenceIf(site, "release");
        ir.access(Op.VOLATILE_STORE, Type.VOID, null, address, word);
      }
    }
  }

  private static boolean isReadOnly(Binding.Memory variable, StateSpace access) {
    return variable.space() == StateSpace.CONST
        || (variable.role() == Binding.Memory.Role.INPUT && access == StateSpace.PARAM);
  }

  private static boolean isOrdered(Site site) {
    return site.has("relaxed") || site.has("acquire") || site.has("release");
  }

  /** OpenCL has no atomics under 32 bits, but such an access is indivisible anyway. */
  private static void fenceIf(Site site, String semantics) {
    if (site.has(semantics)) {
      site.ir.fence(MemoryOrders.of(site));
    }
  }

  /** How many values of up to 64 bits the access moves. */
  private static int wordCount(Site site, int data) {
    int lanes = Math.max(1, site.mnemonic().rules().get(data).lanes());
    int bits = lanes * site.type().bits();
    boolean wide = site.type() == PtxType.B128;
    if (bits > WIDEST_BITS || (wide && lanes > 1)) {
      throw site.invalid("`{}` has too long a vector for its type", site.mnemonic());
    }
    if ((site.operandCount() > 2) != site.has("L2::cache_hint")) {
      throw site.invalid("`.L2::cache_hint` and an operand with a cache policy go together");
    }
    return wide ? 2 : lanes;
  }

  private LoadsAndStores() {}
}
