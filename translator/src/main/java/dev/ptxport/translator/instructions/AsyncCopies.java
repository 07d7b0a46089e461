package dev.ptxport.translator.instructions;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;

/**
 * {@code cp.async}. A copy is complete as soon as it is issued, so there is nothing to wait for.
 */
final class AsyncCopies {
  private static final String SPACES =
      "(.shared|.shared::cta).global{.L2::64B|.L2::128B|.L2::256B}";
  private static final int WORD = Integer.BYTES;

  static void define(Forms forms) {
    defineCopies(forms, "cp.async.ca" + SPACES, "[shared], [global], #4|8|16");
    defineCopies(forms, "cp.async.cg" + SPACES, "[shared], [global], #16");
    forms.hint("cp.async.commit_group", "").since(80);
    forms.hint("cp.async.wait_group", "#").since(80);
    forms.hint("cp.async.wait_all", "").since(80);
    forms.refuse("bulk operations are not translated", "cp.bulk");
  }

  private static void defineCopies(Forms forms, String pattern, String operands) {
    String hinted = pattern + ".L2::cache_hint";
    forms.effect(pattern, operands, AsyncCopies::copyAll).since(80);
    forms.effect(pattern, operands + ", any", AsyncCopies::copySome).since(80);
    forms.effect(hinted, operands + ", u64", AsyncCopies::copyAll).since(80);
    forms.effect(hinted, operands + ", any, u64", AsyncCopies::copySome).since(80);
  }

  private static void copyAll(Site site) {
    copy(site.ir, site.address(0), site.address(1), site.immediate(2));
  }

  /** Reads no byte past the source's size, which may end its buffer, and fills up with zeros. */
  private static void copySome(Site site) {
    Builder ir = site.ir;
    Address target = site.address(0);
    Address source = site.address(1);
    long size = site.immediate(2);
    Value limit = site.inPredicateOr(3, PtxType.U32);
    if (limit.type() == Type.I32 && limit.isConstant() && limit.immediate() > size) {
      throw site.invalidOperand(3, "the source's size is 0 to {}, found {}", size, limit.signed());
    }
    Value bytes =
        limit.type() == Type.BOOL ? ir.select(limit, Value.i32(0), Value.i32(size)) : limit;
    ir.ifElse(
        ir.ult(bytes, size),
        () -> {
          for (int at = 0; at < size; at += WORD) {
            ir.store(ir.offset(target, at), Value.i32(0));
          }
          if (limit.type() != Type.BOOL) {
            ir.repeat(
                bytes,
                at -> ir.store(ir.offset(target, at), ir.load(Type.I8, ir.offset(source, at))));
          }
        },
        () -> copy(ir, target, source, size));
  }

  private static void copy(Builder ir, Address target, Address source, long size) {
    for (int at = 0; at < size; at += WORD) {
      ir.store(ir.offset(target, at), ir.load(Type.I32, ir.offset(source, at)));
    }
  }

  private AsyncCopies() {}
}
