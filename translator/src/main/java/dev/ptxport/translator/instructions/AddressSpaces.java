package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Locations;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;

/** {@code cvta} and {@code isspacep}, and the dynamic stack in local memory. */
final class AddressSpaces {
  private static final String SPACES =
      "(.const|.global|.local|.shared|.shared::cta|.param|.param::entry)";

  /** The dynamic stack starts with the count of its bytes in use. */
  private static final int STACK_HEADER = 16;

  static void define(Forms forms) {
    forms
        .pure("cvta" + SPACES + "(.u32|.u64)", "=T, &T", AddressSpaces::toGeneric)
        .since(20)
        .since(70, "param", "param::entry");
    forms
        .pure(
            "cvta.to" + SPACES + "(.u32|.u64)",
            "=T, T",
            site -> site.out(0, Locations.fromGeneric(site.ir, site.space(), wideSource(site))))
        .since(20)
        .since(70, "param", "param::entry");
    forms
        .pure(
            "isspacep(.const|.global|.local|.shared|.shared::cta|.shared::cluster|.param|.param::entry)",
            "=pred, u64",
            site -> site.out(0, isIn(site, site.space(), site.in(1))))
        .since(70, "param", "param::entry");
    forms.refuse(Unsupported.CLUSTERS, "cvta.shared::cluster");

    forms.effect("alloca(.u32|.u64)", "=T, T, #?", AddressSpaces::allocate).since(52);
    forms
        .effect(
            "stacksave(.u32|.u64)",
            "=T",
            site -> site.out(0, site.ir.load(Type.I64, site.frame().dynamicStack())))
        .since(52);
    forms
        .effect(
            "stackrestore(.u32|.u64)",
            "T",
            site -> site.ir.store(site.frame().dynamicStack(), site.ir.wide(site.in(0))))
        .since(52);
  }

  private static void toGeneric(Site site) {
    if (site.argument(1) instanceof Argument.Location(StateSpace space, _, _, _, _)
        && space != site.space()
        && !(space == StateSpace.PARAM && site.space() == StateSpace.LOCAL)) {
      throw site.invalidOperand(
          1,
          "`{}` takes a {} address, but this is a {} variable",
          site.mnemonic(),
          site.space(),
          space);
    }
    site.out(0, Locations.toGeneric(site.ir, site.space(), wideSource(site)));
  }

  private static Value wideSource(Site site) {
    if (site.type() == PtxType.U32) {
      throw new Problem(
              Code.UNSUPPORTED_ADDRESS_SIZE,
              site.span(0),
              "32-bit global and generic addresses are not supported")
          .help("use `.u64`");
    }
    return site.in(1);
  }

  static Value isIn(Site site, StateSpace space, Value address) {
    Builder ir = site.ir;
    return switch (space) {
      case SHARED ->
          ir.ult(Locations.fromGeneric(ir, space, address), SpecialRegisters.sharedBytes(ir));
      case PARAM ->
          ir.ult(Locations.fromGeneric(ir, space, address), Environment.PARAMETER_BYTES.value());
      case LOCAL ->
          ir.and(
              ir.ult(Locations.fromGeneric(ir, space, address), Environment.LOCAL_BYTES.value()),
              ir.not(isIn(site, StateSpace.PARAM, address)));
      case CONST -> ir.ult(ir.sub(address, Environment.DATA.value()), site.constantBytes());
      default ->
          ir.not(
              ir.or(
                  ir.or(
                      isIn(site, StateSpace.SHARED, address),
                      isIn(site, StateSpace.LOCAL, address)),
                  isIn(site, StateSpace.CONST, address)));
    };
  }

  private static void allocate(Site site) {
    Builder ir = site.ir;
    long alignment = site.operandCount() > 2 ? site.immediate(2) : 8;
    if (Long.bitCount(alignment) != 1 || Long.compareUnsigned(alignment, 1 << 23) > 0) {
      throw site.invalidOperand(2, "the alignment must be a power of two, up to 2^23");
    }
    alignment = Math.max(alignment, STACK_HEADER);
    Address counter = site.frame().dynamicStack();
    Value size = ir.wide(site.in(1));
    Value base = ir.add(Environment.STACK_LIMIT.value(), STACK_HEADER);
    Value free =
        Locations.toGeneric(ir, StateSpace.LOCAL, ir.add(base, ir.load(Type.I64, counter)));
    Value start =
        Locations.fromGeneric(
            ir, StateSpace.LOCAL, ir.and(ir.add(free, alignment - 1), -alignment));
    Value end = ir.add(start, size);
    Value limit = Environment.MODULE_LOCALS.value();
    ir.trapIf(ir.or(ir.ult(limit, size), ir.ult(limit, end)), ControlBlock.Trap.STACK_OVERFLOW);
    ir.store(counter, ir.sub(end, base));
    site.out(0, start);
  }

  private AddressSpaces() {}
}
