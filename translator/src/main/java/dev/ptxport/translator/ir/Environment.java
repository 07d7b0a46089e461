package dev.ptxport.translator.ir;

import java.util.List;

/**
 * What a thread knows without being told. Code reads these as if they were constants. Each kernel's
 * entry point computes them in the way that its shape demands, and calls pass on those in use.
 */
public enum Environment {
  /** The pointer to address 0, from which global accesses are offsets. */
  GLOBAL_BASE(Type.GLOBAL_POINTER),
  SHARED_BASE(Type.SHARED_POINTER),
  LOCAL_BASE(Type.GENERIC_POINTER),
  /** The generic address of the block's shared memory. */
  SHARED_WINDOW(Type.I64),
  /** The generic address of the thread's local memory. */
  LOCAL_WINDOW(Type.I64),
  /** Comes after the windows, since it is computed from those in use. */
  GENERIC_BASE(Type.GENERIC_POINTER),
  LOCAL_BYTES(Type.I64),
  /** Where the copies of the kernel's parameters, which start local memory, end. */
  PARAMETER_BYTES(Type.I64),
  /** Where the running function's frame starts in local memory. */
  FRAME(Type.I64),
  /**
   * Where frames must end. The room for {@code alloca} starts here, with its count of used bytes.
   */
  STACK_LIMIT(Type.I64),
  /** Where in local memory the variables start that all of a thread's functions share. */
  MODULE_LOCALS(Type.I64),
  DYNAMIC_SHARED_OFFSET(Type.I64),
  DYNAMIC_SHARED_BYTES(Type.I32),
  DATA(Type.I64),
  CONTROL(Type.I64),
  HEAP(Type.I64),
  /** Zero, which no driver can tell, so that it leaves an expression as it is spelled. */
  OPAQUE_ZERO(Type.I32),
  /** In a resumable kernel, the global address of the thread's state. */
  THREAD_STATE(Type.I64),
  /** In a resumable kernel, the global address of the values that the warp has gathered. */
  WARP_INBOX(Type.I64),
  /** The thread's position in its block, counted with x fastest. */
  LINEAR_THREAD(Type.I32),
  /** The {@link #LINEAR_THREAD} of the thread whose x is 0. */
  ROW_START(Type.I32),
  /** The thread's position in its warp. */
  LANE(Type.I32),
  /** The same as {@link #THREAD_X}, never having been narrowed. */
  WIDE_THREAD_X(Type.I64),
  THREAD_X(Type.I32),
  THREAD_Y(Type.I32),
  THREAD_Z(Type.I32),
  BLOCK_SIZE_X(Type.I32),
  BLOCK_SIZE_Y(Type.I32),
  BLOCK_SIZE_Z(Type.I32),
  BLOCK_X(Type.I32),
  BLOCK_Y(Type.I32),
  BLOCK_Z(Type.I32),
  GRID_SIZE_X(Type.I32),
  GRID_SIZE_Y(Type.I32),
  GRID_SIZE_Z(Type.I32);

  /** In a block. */
  public static final int MOST_THREADS = 1024;

  public static final List<Environment> THREAD = List.of(THREAD_X, THREAD_Y, THREAD_Z);
  public static final List<Environment> BLOCK_SIZE =
      List.of(BLOCK_SIZE_X, BLOCK_SIZE_Y, BLOCK_SIZE_Z);
  public static final List<Environment> BLOCK = List.of(BLOCK_X, BLOCK_Y, BLOCK_Z);
  public static final List<Environment> GRID_SIZE = List.of(GRID_SIZE_X, GRID_SIZE_Y, GRID_SIZE_Z);

  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to a leaf.
  private final Value value;

  Environment(Type type) {
    value = Value.leaf(Op.ENVIRONMENT, type, 0, this);
  }

  public Value value() {
    return value;
  }

  /** Whether it differs between two threads of a block that differ only in x. */
  public boolean differsWithinRow() {
    return switch (this) {
      case THREAD_X, WIDE_THREAD_X, LINEAR_THREAD, LANE, LOCAL_BASE, LOCAL_WINDOW -> true;
      default -> false;
    };
  }
}
