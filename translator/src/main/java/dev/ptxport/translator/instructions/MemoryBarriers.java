package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Ordering.Semantics;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/**
 * {@code mbarrier}. The whole object is one 64-bit word, which a compare-and-swap replaces:
 *
 * <pre>
 * bit 63   bits 62-42   bits 41-21         bits 20-0
 * phase    tx-count     expected arrivals  pending arrivals
 * </pre>
 *
 * The state that an arrival returns is the word as it was before.
 */
final class MemoryBarriers {
  private static final String WORD = "{.shared|.shared::cta}.b64";
  private static final String SCOPE = "(.cta|.cluster)";
  private static final int COUNT_BITS = 21;
  private static final long COUNT = (1L << COUNT_BITS) - 1;
  private static final int PENDING = 0;
  private static final int EXPECTED = COUNT_BITS;
  private static final int TRANSACTIONS = 2 * COUNT_BITS;
  private static final int PHASE = 3 * COUNT_BITS;
  private static final Value NONE = Value.i32(0);
  private static final Value ONE = Value.i32(1);

  static void define(Forms forms) {
    forms.effect("mbarrier.init" + WORD, "[], u32", MemoryBarriers::initialize).since(80);
    forms.hint("mbarrier.inval" + WORD, "[]").since(80);
    forms.pure("mbarrier.pending_count.b64", "=u32, u64", MemoryBarriers::countPending).since(80);
    for (String order : List.of("", ".relaxed" + SCOPE)) {
      forms
          .effect(
              "mbarrier(.expect_tx|.complete_tx)" + order + WORD, "[], u32", MemoryBarriers::track)
          .since(90);
    }
    String arrive = "mbarrier(.arrive|.arrive_drop)";
    for (String order : List.of("", ".release.cta")) {
      forms.effect(arrive + order + WORD, "=u64_, []", MemoryBarriers::arrive).since(80);
      forms
          .effect(arrive + ".noComplete" + order + WORD, "=u64_, [], u32", MemoryBarriers::arrive)
          .since(80);
    }
    for (String order : List.of("", "(.release|.relaxed)" + SCOPE)) {
      forms.effect(arrive + order + WORD, "=u64_, [], u32?", MemoryBarriers::arrive).since(90);
      forms
          .effect(arrive + ".expect_tx" + order + WORD, "=u64_, [], u32", MemoryBarriers::arrive)
          .since(90);
    }
    defineWaits(forms, "", "u64");
    defineWaits(forms, ".parity", "u32");
    forms
        .effect("cp.async.mbarrier.arrive{.noinc}" + WORD, "[]", MemoryBarriers::arriveAfterCopies)
        .since(80);
    forms.refuse(Unsupported.CLUSTERS, "mbarrier.shared::cluster");
  }

  private static void defineWaits(Forms forms, String kind, String phase) {
    String operands = "=pred, [], " + phase;
    String test = "mbarrier.test_wait" + kind;
    String attempt = "mbarrier.try_wait" + kind;
    String ordered = "(.acquire|.relaxed)" + SCOPE;
    forms.effect(test + WORD, operands, MemoryBarriers::test).since(80);
    forms.effect(test + ".acquire.cta" + WORD, operands, MemoryBarriers::test).since(80);
    forms.effect(test + ordered + WORD, operands, MemoryBarriers::test).since(90);
    forms.effect(attempt + WORD, operands + ", u32?", MemoryBarriers::test).since(90);
    forms.effect(attempt + ordered + WORD, operands + ", u32?", MemoryBarriers::test).since(90);
  }

  private static void initialize(Site site) {
    Builder ir = site.ir;
    Value count = ir.wide(site.in(1));
    Value word = ir.or(place(ir, count, EXPECTED), place(ir, count, PENDING));
    ir.access(Op.ATOMIC_STORE, Type.VOID, ordering(Semantics.RELAXED), site.address(0), word);
  }

  private static void countPending(Site site) {
    site.out(0, site.ir.lowHalf(field(site.ir, site.in(1), PENDING)));
  }

  private static void track(Site site) {
    Value bytes = site.has("expect_tx") ? site.in(1) : site.ir.sub(0, site.in(1));
    update(site.ir, site.address(0), Semantics.RELAXED, NONE, NONE, bytes);
  }

  private static void arrive(Site site) {
    boolean expects = site.has("expect_tx");
    Value count = site.operandCount() > 2 && !expects ? arrivals(site, 2) : ONE;
    site.out(
        0,
        update(
            site.ir,
            site.address(1),
            site.has("relaxed") ? Semantics.RELAXED : Semantics.RELEASE,
            count,
            site.has("arrive_drop") ? count : NONE,
            expects ? site.in(2) : NONE));
  }

  /** The copies are already done, so an arrival that was first counted in changes nothing. */
  private static void arriveAfterCopies(Site site) {
    Value count = site.has("noinc") ? ONE : NONE;
    update(site.ir, site.address(0), Semantics.RELEASE, count, NONE, NONE);
  }

  /** Never suspends: the caller's loop polls, and so lets the other threads run. */
  private static void test(Site site) {
    Builder ir = site.ir;
    if (site.has("parity")
        && site.argument(2) instanceof Argument.Constant(long parity)
        && parity >>> 1 != 0) {
      throw site.invalidOperand(2, "a phase's parity is 0 or 1, found {}", parity);
    }
    Value awaited =
        site.has("parity") ? ir.wide(ir.and(site.in(2), 1)) : ir.lshr(site.in(2), PHASE);
    Ordering ordering = ordering(site.has("relaxed") ? Semantics.RELAXED : Semantics.ACQUIRE);
    Value word = ir.access(Op.ATOMIC_LOAD, Type.I64, ordering, site.address(1));
    site.out(0, ir.ne(ir.lshr(word, PHASE), awaited));
  }

  /** Changes the counts, and starts the next phase if nothing is left to wait for. */
  private static Value update(
      Builder ir, Address at, Semantics semantics, Value arrived, Value dropped, Value bytes) {
    Variable seen =
        ir.variable(ir.access(Op.ATOMIC_LOAD, Type.I64, ordering(Semantics.RELAXED), at));
    ir.doWhile(() -> {
      Value old = ir.get(seen);
      Value pending = ir.sub(field(ir, old, PENDING), ir.wide(arrived));
      Value expected = ir.sub(field(ir, old, EXPECTED), ir.wide(dropped));
      Value transactions = ir.add(field(ir, old, TRANSACTIONS), ir.wide(bytes));
      Value awaited = ir.or(place(ir, pending, PENDING), place(ir, transactions, TRANSACTIONS));
      Value nextPhase = ir.or(place(ir, expected, PENDING), 1L << PHASE);
      Value kept = ir.or(ir.and(old, 1L << PHASE), place(ir, expected, EXPECTED));
      Value word = ir.xor(kept, ir.select(ir.eq(awaited, 0), nextPhase, awaited));
      ir.set(seen, ir.atomic(Op.ATOMIC_CAS, ordering(semantics), at, old, word));
      return ir.ne(ir.get(seen), old);
    });
    return ir.get(seen);
  }

  private static Value arrivals(Site site, int operand) {
    if (site.argument(operand) instanceof Argument.Constant(long count) && count < 1) {
      throw site.invalidOperand(operand, "a count of arrivals is at least 1, found {}", count);
    }
    return site.in(operand);
  }

  private static Value field(Builder ir, Value word, int position) {
    return ir.and(ir.lshr(word, position), COUNT);
  }

  private static Value place(Builder ir, Value count, int position) {
    return ir.shl(ir.and(count, COUNT), position);
  }

  /** Each block is a cluster of its own. */
  private static Ordering ordering(Semantics semantics) {
    return new Ordering(semantics, Ordering.Scope.BLOCK);
  }

  private MemoryBarriers() {}
}
