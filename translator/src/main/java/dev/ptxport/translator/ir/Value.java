package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An instruction and its result. Leaves are immutable, and all but parameters may be shared. */
public final class Value {
  static final Value[] NO_OPERANDS = {};

  public static final Value TRUE = leaf(Op.CONSTANT, Type.BOOL, 1, null);
  public static final Value FALSE = leaf(Op.CONSTANT, Type.BOOL, 0, null);

  /** The integers below this are most of all constants, and exist once. */
  private static final int SMALL = 129;

  private static final Value[] SMALL_I32 = smallConstants(Type.I32);
  private static final Value[] SMALL_I64 = smallConstants(Type.I64);

  private Op op;
  private Type type;
  private long immediate;
  private @Nullable Object attachment;
  Value[] operands;
  @Nullable Block block;
  private @Nullable Value replacement;

  /** The source offset of the instruction that this came from, or 0. */
  int position;

  /** Scratch space for the pass that is running. Never written in a shared leaf. */
  public int mark;

  public Value(Op op, Type type, long immediate, @Nullable Object attachment, Value... operands) {
    this.op = op;
    this.type = type;
    this.immediate = immediate;
    this.attachment = attachment;
    this.operands = operands;
  }

  static Value leaf(Op op, Type type, long immediate, @Nullable Object attachment) {
    return new Value(op, type, immediate, attachment, NO_OPERANDS);
  }

  /** The constant with the low bits of {@code bits}, also for a floating-point type. */
  public static Value constant(Type type, long bits) {
    long masked = bits & type.mask();
    if (isSmall(type, masked)) {
      return (type == Type.I32 ? SMALL_I32 : SMALL_I64)[(int) masked];
    }
    return leaf(Op.CONSTANT, type, masked, null);
  }

  private static Value[] smallConstants(Type type) {
    var constants = new Value[SMALL];
    for (int i = 0; i < SMALL; i++) {
      constants[i] = leaf(Op.CONSTANT, type, i, null);
    }
    return constants;
  }

  /** Whether this constant is the one object of its value. */
  boolean isShared() {
    return this == TRUE || this == FALSE || isSmall(type, immediate);
  }

  private static boolean isSmall(Type type, long bits) {
    return bits >= 0 && bits < SMALL && (type == Type.I32 || type == Type.I64);
  }

  /** Room for a value that is yet to come. */
  static Value blank(int operandCount) {
    return new Value(
        Op.CONSTANT, Type.VOID, 0, null, operandCount == 0 ? NO_OPERANDS : new Value[operandCount]);
  }

  /** Fills a {@link #blank} one. */
  Value becomeCopyOf(Value other) {
    op = other.op;
    type = other.type;
    immediate = other.immediate;
    attachment = other.attachment;
    position = other.position;
    for (int i = 0; i < operands.length; i++) {
      operands[i] = other.operands[i];
    }
    return this;
  }

  public static Value i32(long bits) {
    return constant(Type.I32, bits);
  }

  public static Value i64(long bits) {
    return constant(Type.I64, bits);
  }

  public static Value bool(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** The floating-point constant nearest to {@code number}. */
  public static Value real(Type type, double number) {
    return constant(
        type,
        type == Type.F32
            ? Float.floatToRawIntBits((float) number)
            : Double.doubleToRawLongBits(number));
  }

  public Op op() {
    return op;
  }

  public Type type() {
    return type;
  }

  /** For a constant, its bits, extended with zeros. */
  public long immediate() {
    return immediate;
  }

  /** A constant's bits, extended with its sign. */
  public long signed() {
    int spare = 64 - type.bits();
    return immediate << spare >> spare;
  }

  public @Nullable Object attachment() {
    return attachment;
  }

  public <T> T attachment(Class<T> kind) {
    return kind.cast(requireNonNull(attachment));
  }

  public Function callee() {
    return attachment(Function.class);
  }

  public int operandCount() {
    return operands.length;
  }

  public Value operand(int index) {
    return operands[index];
  }

  public List<Value> operands() {
    return List.of(operands);
  }

  public void setOperand(int index, Value operand) {
    operands[index] = operand;
  }

  /**
   * Makes an access count from {@code offset}, {@code bytes} further on than its displacement says.
   */
  public void rebase(Value offset, long bytes) {
    operands[1] = offset;
    immediate += bytes;
  }

  public void replaceOperands(UnaryOperator<Value> change) {
    for (int i = 0; i < operandCount(); i++) {
      setOperand(i, change.apply(operand(i)));
    }
  }

  public void setOperands(List<Value> all) {
    operands = all.toArray(NO_OPERANDS);
  }

  /** The block that holds this; not for a leaf. */
  public Block block() {
    return requireNonNull(block);
  }

  public int position() {
    return position;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  public boolean isConstant(long bits) {
    return op == Op.CONSTANT && immediate == (bits & type.mask());
  }

  public boolean is(Environment environment) {
    return attachment == environment;
  }

  /** Whether it is the generic address at which shared or local memory starts. */
  public boolean isWindow() {
    return is(Environment.SHARED_WINDOW) || is(Environment.LOCAL_WINDOW);
  }

  /** Whether the two are one value. Equal constants are, though they may be two objects. */
  public boolean sameAs(Value other) {
    return this == other
        || (op == Op.CONSTANT
            && other.op == Op.CONSTANT
            && immediate == other.immediate
            && type == other.type);
  }

  /** Sends users to {@code other}, when they next {@link #resolveOperands}. */
  public void replaceWith(Value other) {
    if (other != this) {
      replacement = other;
    }
  }

  public boolean isReplaced() {
    return replacement != null;
  }

  /** What stands for this value now. */
  public Value resolved() {
    Value current = this;
    while (current.replacement != null) {
      Value next = current.replacement;
      if (next.replacement != null) {
        current.replacement = next.replacement;
      }
      current = next;
    }
    return current;
  }

  /** Follows the operands' replacements, and tells whether there were any. */
  public boolean resolveOperands() {
    boolean changed = false;
    for (int i = 0; i < operands.length; i++) {
      if (operands[i].replacement != null) {
        operands[i] = operands[i].resolved();
        changed = true;
      }
    }
    return changed;
  }

  /** Turns a phi into a read, in place, so that its users need not change. */
  void becomeReadOf(Variable variable) {
    op = Op.GET;
    attachment = variable;
    operands = NO_OPERANDS;
  }

  /** The same operation on other operands, in no block yet. */
  public Value with(Value... others) {
    var copy = new Value(op, type, immediate, attachment, others);
    copy.position = position;
    return copy;
  }
}
