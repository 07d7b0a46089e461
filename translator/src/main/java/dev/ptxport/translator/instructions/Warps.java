package dev.ptxport.translator.instructions;

import dev.ptxport.translator.check.Argument;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import java.util.List;

/** The instructions by which the lanes of a warp exchange values. Each is one gather. */
final class Warps {
  private static final String SHUFFLE = "(.up|.down|.bfly|.idx).b32";
  private static final String VOTE = "(.all|.any|.uni).pred";
  private static final int LANE_BITS = 31;
  private static final int SEGMENT_SHIFT = 8;
  private static final int MAGNITUDE = 0x7fff_ffff;
  private static final int INFINITY = 0x7f80_0000;
  private static final int CANONICAL_NAN = 0x7fff_ffff;

  static void define(Forms forms) {
    forms.effect("shfl.sync" + SHUFFLE, "=T|pred_, T, b32, b32, u32", Warps::shuffle).since(30);
    forms.effect("shfl" + SHUFFLE, "=T|pred_, T, b32, b32", Warps::shuffle).since(30);
    forms.effect("vote.sync" + VOTE, "=T, pred, u32", Warps::vote).since(30);
    forms.effect("vote.sync.ballot.b32", "=T, pred, u32", Warps::vote).since(30);
    forms.effect("vote" + VOTE, "=T, pred", Warps::vote).since(12);
    forms.effect("vote.ballot.b32", "=T, pred", Warps::vote).since(20);
    forms.effect("match.any.sync(.b32|.b64)", "=u32, T, u32", Warps::match).since(70);
    forms.effect("match.all.sync(.b32|.b64)", "=u32_|pred_, T, u32", Warps::match).since(70);
    forms.effect("redux.sync(.add|.min|.max)(.u32|.s32)", "=T, T, u32", Warps::reduce).since(80);
    forms.effect("redux.sync(.and|.or|.xor).b32", "=u32, u32, u32", Warps::reduce).since(80);
    forms
        .effect("redux.sync(.min|.max){.abs}{.NaN}.f32", "=T, T, u32", Warps::reduceFloats)
        .since(100);
    forms.effect("activemask.b32", "=T", site -> site.out(0, site.ir.converge())).since(30);
    forms.effect("elect.sync", "=u32_|pred, u32", Warps::elect).since(90);
  }

  private static void shuffle(Site site) {
    Builder ir = site.ir;
    Value lane = ir.lane();
    Value operand = ir.and(site.in(2), LANE_BITS);
    Value segment = ir.and(ir.lshr(site.in(3), SEGMENT_SHIFT), LANE_BITS);
    Value withinSegment = ir.xor(segment, LANE_BITS);
    Value first = ir.and(lane, segment);
    Value bound = ir.or(first, ir.and(site.in(3), withinSegment));
    Value source;
    if (site.has("idx")) {
      source = ir.or(first, ir.and(operand, withinSegment));
    } else if (site.has("bfly")) {
      source = ir.xor(lane, operand);
    } else {
      source = site.has("up") ? ir.sub(lane, operand) : ir.add(lane, operand);
    }
    Value inRange =
        site.has("up") ? ir.compare(Op.SLE, bound, source) : ir.compare(Op.ULE, source, bound);
    Value gather = gather(site, List.of(site.inBits(1)));
    site.out(0, ir.fetch(gather, 0, ir.select(inRange, source, lane)));
    site.outSecond(0, () -> inRange);
  }

  private static void vote(Site site) {
    Builder ir = site.ir;
    Value voters = gather(site, List.of(ir.oneIf(site.in(1), Type.I32)));
    Value ayes = ir.ballot(voters);
    if (site.has("ballot")) {
      site.out(0, ayes);
    } else if (site.has("uni")) {
      site.out(0, ir.or(ir.eq(ayes, voters), ir.eq(ayes, 0)));
    } else {
      site.out(0, site.has("all") ? ir.eq(ayes, voters) : ir.ne(ayes, 0));
    }
  }

  private static void match(Site site) {
    Builder ir = site.ir;
    List<Value> words = ir.unpack(site.in(1), site.type().bits() / Integer.SIZE);
    Value members = gather(site, words);
    Variable alike = ir.variable(Value.i32(0));
    ir.forEachBit(
        members,
        lane -> {
          Value same = Value.TRUE;
          for (int i = 0; i < words.size(); i++) {
            same = ir.and(same, ir.eq(ir.fetch(members, i, lane), words.get(i)));
          }
          ir.set(alike, ir.or(ir.get(alike), ir.shl(ir.oneIf(same, Type.I32), lane)));
        });
    if (site.has("any")) {
      site.out(0, ir.get(alike));
    } else {
      Value unanimous = ir.eq(ir.get(alike), members);
      site.out(0, ir.select(unanimous, members, Value.i32(0)));
      site.outSecond(0, () -> unanimous);
    }
  }

  private static void reduce(Site site) {
    boolean signed = site.type().isSigned();
    Op op;
    long identity = 0;
    if (site.has("min")) {
      op = signed ? Op.SMIN : Op.UMIN;
      identity = signed ? Integer.MAX_VALUE : -1;
    } else if (site.has("max")) {
      op = signed ? Op.SMAX : Op.UMAX;
      identity = signed ? Integer.MIN_VALUE : 0;
    } else if (site.has("and")) {
      op = Op.AND;
      identity = -1;
    } else {
      op = site.has("add") ? Op.ADD : site.has("or") ? Op.OR : Op.XOR;
    }
    site.out(0, combine(site, op, identity, site.in(1)));
  }

  /** Reduces integers that sort as the floats do, with NaN at the end that wins or loses. */
  private static void reduceFloats(Site site) {
    Builder ir = site.ir;
    boolean least = site.has("min");
    Value bits = ir.bits(site.in(1));
    Value magnitude = ir.and(bits, MAGNITUDE);
    Value nanRank = Value.i32(least == site.has("NaN") ? Integer.MIN_VALUE : Integer.MAX_VALUE);
    Value rank =
        ir.select(
            ir.ult(Value.i32(INFINITY), magnitude),
            nanRank,
            site.has("abs") ? magnitude : flipNegatives(ir, bits));
    Value best =
        least
            ? combine(site, Op.SMIN, Integer.MAX_VALUE, rank)
            : combine(site, Op.SMAX, Integer.MIN_VALUE, rank);
    site.out(0, ir.select(ir.eq(best, nanRank), Value.i32(CANONICAL_NAN), flipNegatives(ir, best)));
  }

  /** Maps a float's bits to a signed integer of the same order, and back. */
  private static Value flipNegatives(Builder ir, Value bits) {
    return ir.xor(bits, ir.and(ir.ashr(bits, 31), MAGNITUDE));
  }

  private static Value combine(Site site, Op op, long identity, Value offered) {
    Builder ir = site.ir;
    Value members = gather(site, List.of(offered));
    Variable total = ir.variable(Value.i32(identity));
    ir.forEachBit(
        members, lane -> ir.update(total, old -> ir.apply(op, old, ir.fetch(members, 0, lane))));
    return ir.get(total);
  }

  private static void elect(Site site) {
    if (!(site.argument(0) instanceof Argument.Pair)) {
      throw site.invalidOperand(0, "`elect` also writes a predicate, as in `%r1|%p1`");
    }
    Builder ir = site.ir;
    Value leader = ir.trailingZeros(gather(site, List.of()));
    site.out(0, leader);
    site.outSecond(0, () -> ir.eq(ir.lane(), leader));
  }

  /** Among the lanes that the last operand names or, without {@code .sync}, those now in step. */
  private static Value gather(Site site, List<Value> values) {
    if (site.has("sync")) {
      return site.ir.gather(site.in(site.operandCount() - 1), values);
    }
    if (site.architecture() >= 70 && site.isaVersion() >= 64) {
      throw site.invalid("`{}` needs `.sync` and a member mask from sm_70 on", site.mnemonic());
    }
    return site.ir.gather(site.ir.converge(), values);
  }

  private Warps() {}
}
