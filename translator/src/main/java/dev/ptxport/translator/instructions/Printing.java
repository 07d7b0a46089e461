package dev.ptxport.translator.instructions;

import dev.ptxport.translator.api.ControlBlock;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.lower.Emitter;
import dev.ptxport.translator.lower.Routine;
import java.util.List;
import java.util.function.Consumer;

/** {@code vprintf} and {@code __assertfail}, which leave the formatting to the host. */
final class Printing {
  static final Routine VPRINTF =
      new Routine(
          "vprintf",
          List.of(Type.I64, Type.I64),
          List.of(Type.I32),
          (code, in) -> List.of(print(code.ir, in.get(0), in.get(1))));

  /** Takes the expression, the file, the line, the function and the size of a character. */
  static final Routine ASSERT_FAIL =
      new Routine(
          "__assertfail",
          List.of(Type.I64, Type.I64, Type.I32, Type.I64, Type.I64),
          List.of(),
          Printing::failAssertion);

  private static final String ASSERTION =
      "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n";
  private static final String MODIFIERS = "-+ #0123456789.*hljztL";
  private static final String CONVERSIONS = "diuoxXcpsfFeEgGaA";
  private static final String ALWAYS_WIDE = "psfFeEgGaA";
  private static final String WIDENING = "ljzt";

  /** A precision, and as an unsigned length no limit. */
  private static final Value UNLIMITED = Value.i64(-1);

  private static final Value PRECISION_IS_ARGUMENT = Value.i64(-2);

  private final Builder ir;
  private final PrintRecord record;
  private final Value arguments;
  private final Variable cursor;
  private final Variable argumentBytes;
  private final Variable argumentCount;

  private Printing(Builder ir, PrintRecord record, Value format, Value arguments) {
    this.ir = ir;
    this.record = record;
    this.arguments = arguments;
    this.cursor = ir.variable(format);
    this.argumentBytes = ir.variable(Value.i64(0));
    this.argumentCount = ir.variable(Value.i32(0));
  }

  /** Gives, as in CUDA, the number of arguments, or -1 if there is no format. */
  private static Value print(Builder ir, Value format, Value arguments) {
    Variable result = ir.variable(Value.i32(-1));
    Consumer<PrintRecord> contents =
        record -> {
          record.putString(Address.generic(format), UNLIMITED);
          ir.set(result, new Printing(ir, record, format, arguments).copyArguments());
        };
    ir.when(ir.ne(format, 0), () -> PrintRecord.write(ir, ControlBlock.PRINTF_RECORD, contents));
    return ir.get(result);
  }

  private static List<Value> failAssertion(Emitter code, List<Value> in) {
    Builder ir = code.ir;
    PrintRecord.write(
        ir,
        ControlBlock.ASSERTION_RECORD,
        record -> {
          record.putText(ASSERTION);
          putString(ir, record, in.get(1), UNLIMITED);
          record.putWord(in.get(2));
          putString(ir, record, in.get(3), UNLIMITED);
          Environment.BLOCK.forEach(index -> record.putWord(index.value()));
          Environment.THREAD.forEach(index -> record.putWord(index.value()));
          putString(ir, record, in.get(0), UNLIMITED);
        });
    ir.trapIf(Value.TRUE, ControlBlock.Trap.ASSERTION);
    return List.of();
  }

  private static void putString(Builder ir, PrintRecord record, Value string, Value most) {
    ir.ifElse(
        ir.eq(string, 0),
        () -> record.putText("(null)"),
        () -> record.putString(Address.generic(string), most));
  }

  private Value copyArguments() {
    ir.whileLoop(() -> ir.ne(peek(), 0), () -> ir.when(ir.eq(take(), '%'), this::copyConversion));
    return ir.get(argumentCount);
  }

  private void copyConversion() {
    Variable stars = ir.variable(Value.i32(0));
    Variable widened = ir.variable(Value.FALSE);
    Variable precision = ir.variable(UNLIMITED);
    ir.whileLoop(
        () -> isOneOf(peek(), MODIFIERS),
        () -> {
          Value modifier = take();
          ir.update(stars, count -> ir.add(count, ir.oneIf(ir.eq(modifier, '*'), Type.I32)));
          ir.update(widened, old -> ir.or(old, isOneOf(modifier, WIDENING)));
          ir.update(precision, old -> precisionAfter(modifier, old));
        });
    Value conversion = peek();
    ir.update(cursor, old -> ir.add(old, ir.oneIf(ir.ne(conversion, 0), Type.I64)));
    ir.when(
        isOneOf(conversion, CONVERSIONS),
        () -> {
          Value longest = copyStars(ir.get(stars), ir.get(precision));
          Value wideInteger = ir.and(ir.get(widened), ir.ne(conversion, 'c'));
          Value value = nextArgument(ir.or(wideInteger, isOneOf(conversion, ALWAYS_WIDE)));
          ir.ifElse(
              ir.eq(conversion, 's'),
              () -> putString(ir, record, value, longest),
              () -> record.putWord(value));
        });
  }

  private Value precisionAfter(Value modifier, Value old) {
    Value digit = ir.add(modifier, -'0');
    Value longer = ir.min(ir.add(ir.mul(old, 10), digit), Value.i64(Integer.MAX_VALUE), true);
    Value changed =
        ir.select(
            ir.ult(digit, 10), longer, ir.select(ir.eq(modifier, '*'), PRECISION_IS_ARGUMENT, old));
    return ir.select(ir.eq(modifier, '.'), Value.i64(0), ir.select(ir.slt(old, 0), old, changed));
  }

  /** Gives the most bytes that a string may have: with a precision, it needs no NUL. */
  private Value copyStars(Value count, Value precision) {
    Variable last = ir.variable(UNLIMITED);
    ir.repeat(
        count,
        _ -> {
          Value amount = ir.resize(ir.lowHalf(nextArgument(Value.FALSE)), Type.I64, true);
          ir.set(last, amount);
          record.putWord(amount);
        });
    return ir.select(ir.eq(precision, PRECISION_IS_ARGUMENT), ir.get(last), precision);
  }

  /** Each argument is aligned to its size. A call with no arguments passes null, and gets zeros. */
  private Value nextArgument(Value wide) {
    Value size = ir.select(wide, Value.i64(Long.BYTES), Value.i64(Integer.BYTES));
    Value offset = ir.and(ir.add(ir.get(argumentBytes), ir.add(size, -1)), ir.sub(0, size));
    ir.set(argumentBytes, ir.add(offset, size));
    ir.update(argumentCount, count -> ir.add(count, 1));
    Address address = Address.generic(ir.add(arguments, offset));
    return ir.choose(
        Type.I64,
        ir.eq(arguments, 0),
        () -> Value.i64(0),
        () ->
            ir.choose(
                Type.I64,
                wide,
                () -> ir.load(Type.I64, address),
                () -> ir.wide(ir.load(Type.I32, address))));
  }

  private Value peek() {
    return ir.wide(ir.load(Type.I8, Address.generic(ir.get(cursor))));
  }

  private Value take() {
    Value character = peek();
    ir.update(cursor, old -> ir.add(old, 1));
    return character;
  }

  private Value isOneOf(Value character, String set) {
    long[] members = new long[2];
    set.chars().forEach(member -> members[member / Long.SIZE] |= 1L << (member % Long.SIZE));
    Value low = Bits.shiftRight(ir, Value.i64(members[0]), character, false);
    Value high = Bits.shiftRight(ir, Value.i64(members[1]), ir.add(character, -Long.SIZE), false);
    return ir.ne(ir.and(ir.or(low, high), 1), 0);
  }
}
