package dev.ptxport.translator.shape;

import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Storage;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Warps without sub-groups, for code in which the whole block reaches each warp instruction
 * together. A barrier for the block then serves for each of its warps. A gather has at most one
 * value.
 */
final class LockstepWarps extends ConvergentWarps {
  private static final long LOW_BITS = 0x0101_0101_0101_0101L;

  /** Multiplying by this lines up the low bits of eight bytes in the highest. */
  private static final long LINE_UP = 0x0102_0408_1020_4080L;

  /** A byte for each thread: 0 if it is not here, and else 1 with its vote in the next bit. */
  private final Storage votes = Storage.shared("votes", Environment.MOST_THREADS);

  private final Exchange exchange = new Exchange(true);

  @Override
  void barrier(Builder ir) {
    ir.barrier(0);
  }

  @Override
  Poll poll(Builder ir, Value vote) {
    List<Address> ofWarp =
        IntStream.range(0, Scratch.WARP_SIZE / Long.BYTES)
            .mapToObj(i ->
                ir.offset(
                    Exchange.within(ir, votes, Exchange.firstOfWarp(ir)), (long) i * Long.BYTES))
            .toList();
    barrier(ir);
    ofWarp.forEach(eight -> ir.store(eight, Value.i64(0)));
    barrier(ir);
    ir.store(
        Exchange.within(ir, votes, Environment.LINEAR_THREAD.value()),
        ir.resize(ir.or(ir.shl(vote, 1), 1), Type.I8, false));
    barrier(ir);
    List<Value> bytes = ofWarp.stream().map(eight -> ir.load(Type.I64, eight)).toList();
    return new Poll(bitOfEach(ir, bytes, 0), bitOfEach(ir, bytes, 1));
  }

  @Override
  void offer(Builder ir, Value gather, List<Value> fetches) {
    exchange.write(ir, gather.operand(1));
    barrier(ir);
  }

  @Override
  Value fetch(Builder ir, Value gather, Value offered, Value lane) {
    return exchange.read(ir, offered, lane);
  }

  private static Value bitOfEach(Builder ir, List<Value> bytes, int bit) {
    return ir.pack(
        bytes.stream()
            .map(eight -> ir.mul(ir.and(ir.lshr(eight, bit), LOW_BITS), LINE_UP))
            .map(product -> ir.resize(ir.lshr(product, Long.SIZE - Byte.SIZE), Type.I8, false))
            .toList());
  }
}
