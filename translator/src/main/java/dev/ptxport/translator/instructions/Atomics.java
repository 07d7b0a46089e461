package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Form;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Meaning;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.numeric.Floats;
import dev.ptxport.translator.numeric.NarrowFloat;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** {@code atom} and {@code red}. Each element of a vector is an atomic operation of its own. */
final class Atomics {
  private static final String ANYWHERE = "{.global|.shared|.shared::cta}";
  private static final String CACHE_HINT = "L2::cache_hint";

  /** Updates one element with {@code operand}, and gives its old bits. */
  @FunctionalInterface
  private interface Operation {
    Value perform(Site site, Address address, Value operand);
  }

  static void define(Forms forms) {
    define(forms, ANYWHERE + ".add(.u32|.s32|.u64)", 11, builtIn(Op.ATOMIC_ADD));
    define(forms, ANYWHERE + ".and(.b32|.b64)", 11, builtIn(Op.ATOMIC_AND));
    define(forms, ANYWHERE + ".or(.b32|.b64)", 11, builtIn(Op.ATOMIC_OR));
    define(forms, ANYWHERE + ".xor(.b32|.b64)", 11, builtIn(Op.ATOMIC_XOR));
    define(forms, ANYWHERE + ".min(.s32|.s64)", 11, builtIn(Op.ATOMIC_SMIN));
    define(forms, ANYWHERE + ".min(.u32|.u64)", 11, builtIn(Op.ATOMIC_UMIN));
    define(forms, ANYWHERE + ".max(.s32|.s64)", 11, builtIn(Op.ATOMIC_SMAX));
    define(forms, ANYWHERE + ".max(.u32|.u64)", 11, builtIn(Op.ATOMIC_UMAX));
    define(forms, ANYWHERE + ".inc.u32", 11, looped("inc", Atomics::increment));
    define(forms, ANYWHERE + ".dec.u32", 11, looped("dec", Atomics::decrement));
    define(forms, ANYWHERE + ".add.f32", 20, Atomics::addSingle);
    define(forms, ANYWHERE + ".add.f64", 60, looped("fadd", Atomics::addDouble));
    define(forms, ANYWHERE + ".add.noftz.f16x2", 60, Atomics::combineHalves);
    define(forms, ANYWHERE + ".add.noftz.f16", 70, Atomics::combineHalves);
    define(forms, ANYWHERE + ".add.noftz(.bf16|.bf16x2)", 90, Atomics::combineHalves);
    String halves = "{.global}(.add|.min|.max).noftz";
    define(forms, halves + "(.v2|.v4|.v8)(.f16|.bf16)", 90, Atomics::combineHalves);
    define(forms, halves + "(.v2|.v4)(.f16x2|.bf16x2)", 90, Atomics::combineHalves);
    define(forms, "{.global}.add(.v2|.v4).f32", 90, Atomics::addSingle);

    String exchange = ANYWHERE + ".exch{." + CACHE_HINT + "}(.b32|.b64|.b128)";
    atom(forms, exchange, "=T_, [], T, u64?", Atomics::exchange).since(11).since(90, "b128");
    atom(forms, ANYWHERE + ".cas(.b16|.b32|.b64|.b128)", "=T_, [], T, T", Atomics::compareAndSwap)
        .since(11)
        .since(70, "b16")
        .since(90, "b128");
    forms.refuse(Unsupported.CLUSTERS, "atom.shared::cluster", "red.shared::cluster", "red.async");
  }

  private static void define(Forms forms, String modifiers, int oldest, Operation operation) {
    String hinted = modifiers + "{." + CACHE_HINT + "}";
    atom(forms, hinted, "=T*v_, [], T*v, u64?", site -> site.outAll(0, each(site, 1, operation)))
        .since(oldest);
    ordered(
            forms,
            "red{.relaxed|.release}",
            hinted,
            "[], T*v, u64?",
            site -> each(site, 0, operation))
        .since(oldest);
  }

  private static Form<Meaning> atom(
      Forms forms, String modifiers, String operands, Consumer<Site> lowering) {
    return ordered(
        forms, "atom{.relaxed|.acquire|.release|.acq_rel}", modifiers, operands, lowering);
  }

  private static Form<Meaning> ordered(
      Forms forms, String start, String modifiers, String operands, Consumer<Site> lowering) {
    Form<Meaning> form =
        forms.effect(start + "{" + MemoryOrders.SCOPES + "}" + modifiers, operands, lowering);
    Stream.of("cta", "gpu", "sys").forEach(scope -> form.since(60, scope));
    Stream.of("relaxed", "acquire", "release", "acq_rel").forEach(order -> form.since(70, order));
    return form.since(80, CACHE_HINT).since(90, "cluster");
  }

  /** {@code place} is the position of the address among the operands. */
  private static List<Value> each(Site site, int place, Operation operation) {
    checkPolicy(site, place + 2);
    Address start = site.address(place);
    List<Value> old = new ArrayList<>();
    for (Value operand : site.inAllBits(place + 1)) {
      Address address = site.ir.offset(start, (long) old.size() * site.type().bytes());
      old.add(operation.perform(site, address, site.ir.bits(operand)));
    }
    return old;
  }

  private static void checkPolicy(Site site, int policy) {
    boolean given = site.operandCount() > policy;
    if (given && !site.has(CACHE_HINT)) {
      throw site.invalidOperand(policy, "a cache policy needs `.{}`", CACHE_HINT);
    }
    if (!given && site.has(CACHE_HINT)) {
      throw site.invalid("`.{}` needs a cache policy as the last operand", CACHE_HINT);
    }
  }

  private static void exchange(Site site) {
    checkPolicy(site, 3);
    if (site.type() == PtxType.B128) {
      site.outAll(0, WideAtomics.exchange(site, site.address(1), site.inAll(2)));
    } else {
      site.out(0, builtIn(Op.ATOMIC_EXCHANGE).perform(site, site.address(1), site.in(2)));
    }
  }

  private static void compareAndSwap(Site site) {
    Address address = site.address(1);
    Ordering ordering = MemoryOrders.of(site);
    switch (site.type()) {
      case B128 ->
          site.outAll(0, WideAtomics.compareAndSwap(site, address, site.inAll(2), site.inAll(3)));
      case B16 -> {
        var update =
            new AtomicUpdate(
                "cas",
                Type.I16,
                (code, old, in) -> code.ir.select(code.ir.eq(old, in.get(0)), in.get(1), old));
        site.out(0, update.perform(site, ordering, address, site.in(2), site.in(3)));
      }
      default ->
          site.out(0, site.ir.atomic(Op.ATOMIC_CAS, ordering, address, site.in(2), site.in(3)));
    }
  }

  private static Operation builtIn(Op op) {
    return (site, address, operand) -> site.ir.atomic(op, MemoryOrders.of(site), address, operand);
  }

  private static Operation looped(String name, AtomicUpdate.Change change) {
    return (site, address, operand) ->
        new AtomicUpdate(name, operand.type(), change)
            .perform(site, MemoryOrders.of(site), address, operand);
  }

  private static Value increment(Emitter code, Value old, List<Value> in) {
    return code.ir.select(code.ir.ult(old, in.getFirst()), code.ir.add(old, 1), Value.i32(0));
  }

  private static Value decrement(Emitter code, Value old, List<Value> in) {
    return code.ir.min(code.ir.add(old, -1), in.getFirst(), false);
  }

  private static Value addDouble(Emitter code, Value old, List<Value> in) {
    Builder ir = code.ir;
    return ir.bits(
        ir.apply(Op.FADD, ir.bitcast(old, Type.F64), ir.bitcast(in.getFirst(), Type.F64)));
  }

  /** Subnormals are flushed in global memory, and kept in shared memory. */
  private static Value addSingle(Site site, Address address, Value operand) {
    Value keeps =
        address.base().is(Environment.GENERIC_BASE)
            ? AddressSpaces.isIn(site, StateSpace.SHARED, address.offset())
            : Value.bool(address.base().is(Environment.SHARED_BASE));
    return new AtomicUpdate("fadd", Type.I32, Atomics::sumOfSingles)
        .perform(site, MemoryOrders.of(site), address, operand, keeps);
  }

  private static Value sumOfSingles(Emitter code, Value old, List<Value> in) {
    Builder ir = code.ir;
    var floats = new Floats(ir);
    UnaryOperator<Value> held = number -> ir.select(in.get(1), number, floats.flush(number));
    Value a = held.apply(ir.bitcast(old, Type.F32));
    Value b = held.apply(ir.bitcast(in.getFirst(), Type.F32));
    return ir.bits(held.apply(floats.add(a, b)));
  }

  private static Value combineHalves(Site site, Address address, Value operand) {
    NarrowFloat format = NarrowFloat.of(site.type());
    int lanes = Halves.lanes(site.type());
    String name = site.has("add") ? "add" : site.has("max") ? "max" : "min";
    AtomicUpdate.Change change =
        (code, old, in) -> {
          Builder ir = code.ir;
          var floats = new Floats(ir);
          List<Value> results = new ArrayList<>();
          for (int lane = 0; lane < lanes; lane++) {
            Value a = format.widen(ir, Halves.element(ir, old, lane));
            Value b = format.widen(ir, Halves.element(ir, in.getFirst(), lane));
            Value result =
                site.has("add") ? floats.add(a, b) : floats.extreme(a, b, site.has("max"));
            results.add(format.narrow(ir, result));
          }
          return ir.pack(results);
        };
    return looped(name + "." + format, change).perform(site, address, operand);
  }

  private Atomics() {}
}
