package dev.ptxport.translator.ir;

import java.util.Locale;

/**
 * What a {@link Value} computes. Operations mean what they do in SPIR-V: a shift by the width or
 * more, a division by zero and {@code MIN / -1} are the builder's user's to prevent.
 */
public enum Op {
  /** The immediate holds the bits. */
  CONSTANT(Kind.LEAF),
  /** The immediate holds the position. */
  PARAMETER(Kind.LEAF),
  ENVIRONMENT(Kind.LEAF),
  /** A {@link Symbol}'s value. */
  SYMBOL(Kind.LEAF),
  /** A {@link Slot}'s offset in local memory. */
  SLOT(Kind.LEAF),
  /** A pointer to a {@link Table}. */
  TABLE(Kind.LEAF),

  GET(Kind.READ),
  SET(Kind.EFFECT),
  /** One operand for each of its block's predecessors. */
  PHI(Kind.READ),

  ADD(Kind.COMMUTATIVE),
  SUB(Kind.PURE),
  MUL(Kind.COMMUTATIVE),
  SMUL_HIGH(Kind.COMMUTATIVE),
  UMUL_HIGH(Kind.COMMUTATIVE),
  SDIV(Kind.PURE),
  UDIV(Kind.PURE),
  SREM(Kind.PURE),
  UREM(Kind.PURE),
  SMIN(Kind.COMMUTATIVE),
  SMAX(Kind.COMMUTATIVE),
  UMIN(Kind.COMMUTATIVE),
  UMAX(Kind.COMMUTATIVE),
  /** Like {@link #OR} and {@link #XOR}, on integers and booleans. */
  AND(Kind.COMMUTATIVE),
  OR(Kind.COMMUTATIVE),
  XOR(Kind.COMMUTATIVE),
  SHL(Kind.PURE),
  LSHR(Kind.PURE),
  ASHR(Kind.PURE),
  /** By any amount, modulo the width. */
  ROTATE_LEFT(Kind.PURE),
  POPCOUNT(Kind.PURE),
  /** The width, for zero. */
  LEADING_ZEROS(Kind.PURE),
  /** Joins a low and a high half. */
  PACK(Kind.PURE),
  HIGH_HALF(Kind.PURE),
  VECTOR(Kind.PURE),
  /** The part of a vector that the immediate numbers. */
  COMPONENT(Kind.PURE),

  EQ(Kind.COMMUTATIVE),
  NE(Kind.COMMUTATIVE),
  SLT(Kind.PURE),
  SLE(Kind.PURE),
  ULT(Kind.PURE),
  ULE(Kind.PURE),
  /** Like the next three, false if an operand is NaN. */
  FEQ(Kind.COMMUTATIVE),
  FNE(Kind.COMMUTATIVE),
  FLT(Kind.PURE),
  FLE(Kind.PURE),
  IS_NAN(Kind.PURE),
  SELECT(Kind.PURE),

  /** Like the next five, rounded to nearest even. */
  FADD(Kind.PURE),
  FSUB(Kind.PURE),
  FMUL(Kind.PURE),
  FDIV(Kind.PURE),
  FMA(Kind.PURE),
  SQRT(Kind.PURE),
  FNEG(Kind.PURE),
  FABS(Kind.PURE),
  /** Like {@link #FMAX}, ignores a quiet NaN, and gives either one of two zeros. */
  FMIN(Kind.PURE),
  FMAX(Kind.PURE),
  /** To an integral value, in the attached {@link Rounding}. */
  ROUND(Kind.PURE),
  /** Like the next five, within OpenCL's error bounds. */
  RSQRT(Kind.PURE),
  SIN(Kind.PURE),
  COS(Kind.PURE),
  EXP2(Kind.PURE),
  LOG2(Kind.PURE),
  TANH(Kind.PURE),

  TRUNCATE(Kind.PURE),
  ZERO_EXTEND(Kind.PURE),
  SIGN_EXTEND(Kind.PURE),
  BITCAST(Kind.PURE),
  /** Like the next two, in the attached {@link Rounding}. */
  FLOAT_TO_FLOAT(Kind.PURE),
  SIGNED_TO_FLOAT(Kind.PURE),
  UNSIGNED_TO_FLOAT(Kind.PURE),
  /** Like the next, truncates a number that fits. */
  FLOAT_TO_SIGNED(Kind.PURE),
  FLOAT_TO_UNSIGNED(Kind.PURE),

  TO_POINTER(Kind.PURE),
  TO_ADDRESS(Kind.PURE),
  TO_GENERIC(Kind.PURE),
  /** A pointer plus bytes. */
  OFFSET(Kind.PURE),
  /** A work-item's own bytes, as many as the immediate says, with the attached alignment. */
  PRIVATE_ARRAY(Kind.READ),
  /** The attached {@link BuiltIn}, in the dimension that the immediate names. */
  BUILT_IN(Kind.PURE),

  /** Every access takes a base pointer and an offset, to which it adds its immediate. */
  LOAD(Kind.READ),
  STORE(Kind.EFFECT),
  /**
   * Like the next, has an index of elements in place of the offset, and may have an alignment
   * attached. Only the last passes see them.
   */
  LOAD_ELEMENT(Kind.READ),
  STORE_ELEMENT(Kind.EFFECT),
  VOLATILE_LOAD(Kind.POLL),
  VOLATILE_STORE(Kind.EFFECT),
  /** Atomics work on 32- and 64-bit integers, with the attached {@link Ordering}. */
  ATOMIC_LOAD(Kind.POLL),
  ATOMIC_STORE(Kind.EFFECT),
  ATOMIC_EXCHANGE(Kind.POLL),
  /** Takes the expected value, then the new one. */
  ATOMIC_CAS(Kind.POLL),
  ATOMIC_ADD(Kind.POLL),
  ATOMIC_AND(Kind.POLL),
  ATOMIC_OR(Kind.POLL),
  ATOMIC_XOR(Kind.POLL),
  ATOMIC_SMIN(Kind.POLL),
  ATOMIC_SMAX(Kind.POLL),
  ATOMIC_UMIN(Kind.POLL),
  ATOMIC_UMAX(Kind.POLL),
  FENCE(Kind.EFFECT),

  CALL(Kind.EFFECT),
  /** Calls the function whose address is the first operand, with the attached {@link Signature}. */
  CALL_INDIRECT(Kind.EFFECT),
  /** The result of a call that the immediate names. */
  RESULT(Kind.READ),

  /** Waits for all threads of the block that have not exited. The immediate names the barrier. */
  BARRIER(Kind.SYNC),
  /** See {@link Builder#namedBarrier}. */
  NAMED_BARRIER(Kind.SYNC),
  /** See {@link Builder#gather}. The immediate is 1 if it orders memory. */
  GATHER(Kind.SYNC),
  FETCH(Kind.READ),
  BALLOT(Kind.READ),
  /** See {@link Builder#converge}. */
  CONVERGE(Kind.SYNC),
  /** Lets the block's other threads run. */
  YIELD(Kind.SYNC),
  SUBGROUP_SHUFFLE(Kind.READ),
  SUBGROUP_BALLOT(Kind.READ),
  /** A shuffle from a constant lane. */
  SUBGROUP_BROADCAST(Kind.READ),
  /** The least unsigned operand among the lanes that are here. */
  SUBGROUP_MIN(Kind.READ),
  SUBGROUP_BARRIER(Kind.EFFECT),

  JUMP(Kind.TERMINATOR),
  /** To the first successor if the operand is true. */
  BRANCH(Kind.TERMINATOR),
  /** To the successor that the operand numbers, or else to the last. */
  SWITCH(Kind.TERMINATOR),
  RETURN(Kind.TERMINATOR),
  /** Ends the thread, from any depth of calls. */
  EXIT(Kind.TERMINATOR);

  /** The most cases of one {@link #SWITCH}, as in SPIR-V. */
  public static final int MOST_CASES = 16383;

  private enum Kind {
    LEAF,
    PURE,
    COMMUTATIVE,
    READ,
    EFFECT,
    POLL,
    SYNC,
    TERMINATOR
  }

  private final Kind kind;

  Op(Kind kind) {
    this.kind = kind;
  }

  /** Whether values of this kind stand in no block and are available everywhere. */
  public boolean isLeaf() {
    return kind == Kind.LEAF;
  }

  /** Whether the result depends on the operands alone. */
  public boolean isPure() {
    return kind == Kind.PURE || kind == Kind.COMMUTATIVE;
  }

  public boolean isCommutative() {
    return kind == Kind.COMMUTATIVE;
  }

  /** Whether it must stay even if nothing uses its result. */
  public boolean hasEffect() {
    return kind.compareTo(Kind.EFFECT) >= 0;
  }

  /** Whether it can see what another thread writes, with no barrier between them. */
  public boolean polls() {
    return kind == Kind.POLL;
  }

  /** Whether it waits for other threads. */
  public boolean synchronizes() {
    return kind == Kind.SYNC;
  }

  public boolean accessesMemory() {
    return compareTo(LOAD) >= 0 && compareTo(ATOMIC_UMAX) <= 0;
  }

  public boolean involvesSubgroup() {
    return compareTo(SUBGROUP_SHUFFLE) >= 0 && compareTo(SUBGROUP_BARRIER) <= 0;
  }

  public boolean isTerminator() {
    return kind == Kind.TERMINATOR;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
