package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/**
 * Writes one record into the control block, as docs/abi.md lays it out. The code for its contents
 * runs twice: first to measure, and then, if there is room, to store.
 */
final class PrintRecord {
  private static final int HEADER_BYTES = 8;

  private final Builder ir;
  private final Variable next;

  /** Nothing is stored from here on, even if a string has grown since it was measured. */
  private final Variable end;

  private PrintRecord(Builder ir) {
    this.ir = ir;
    this.next = ir.variable(Value.i64(HEADER_BYTES));
    this.end = ir.variable(Value.i64(0));
  }

  static void write(Builder ir, int kind, Consumer<PrintRecord> contents) {
    var record = new PrintRecord(ir);
    ir.doWhile(() -> {
      contents.accept(record);
      Value measured = ir.eq(ir.get(record.end), 0);
      return ir.choose(Type.BOOL, measured, () -> record.reserve(kind), () -> Value.FALSE);
    });
  }

  /** Copies at most {@code most} bytes, and ends them with a NUL. */
  void putString(Address string, Value most) {
    Variable count = ir.variable(Value.i64(0));
    ir.doWhile(() -> {
      Value index = ir.get(count);
      Value character =
          ir.choose(
              Type.I8,
              ir.ult(index, most),
              () -> ir.load(Type.I8, ir.offset(string, index)),
              () -> Value.constant(Type.I8, 0));
      putByte(character);
      ir.set(count, ir.add(index, 1));
      return ir.ne(character, 0);
    });
  }

  /** {@code word} is an integer of up to 64 bits, and takes 8 bytes. */
  void putWord(Value word) {
    putBytes(ir.wide(word), Long.BYTES);
  }

  /** Writes ASCII text and its NUL. */
  void putText(String text) {
    var bytes = ByteBuffer.allocate(text.length() + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(text.getBytes(StandardCharsets.US_ASCII));
    for (int at = 0; at <= text.length(); at += Long.BYTES) {
      putBytes(Value.i64(bytes.getLong(at)), Math.min(Long.BYTES, text.length() + 1 - at));
    }
  }

  private void putBytes(Value word, int count) {
    ir.repeat(
        Value.i64(count),
        index -> putByte(ir.resize(ir.lshr(word, ir.shl(index, 3)), Type.I8, false)));
  }

  private void putByte(Value character) {
    Value address = ir.get(next);
    ir.when(ir.ult(address, ir.get(end)), () -> ir.store(Address.global(address), character));
    ir.set(next, ir.add(address, 1));
  }

  /** Claims the measured bytes, and tells whether they fit. */
  private Value reserve(int kind) {
    Value size = ir.and(ir.add(ir.get(next), HEADER_BYTES - 1), -HEADER_BYTES);
    Value used =
        ir.atomic(Op.ATOMIC_ADD, Ordering.RELAXED, ir.control(ControlBlock.PRINT_USED), size);
    Value room = ir.load(Type.I64, ir.control(ControlBlock.PRINT_CAPACITY));
    Value fits = ir.compare(Op.ULE, ir.add(used, size), room);
    ir.when(
        fits,
        () -> {
          Address start = ir.offset(ir.control(ControlBlock.PRINT_RECORDS), used);
          ir.store(start, ir.pack(ir.lowHalf(size), Value.i32(kind)));
          ir.set(next, ir.add(start.offset(), HEADER_BYTES));
          ir.set(end, ir.add(start.offset(), size));
        });
    return fits;
  }
}
