package dev.ptxport.translator.api;

/** The layout of the memory through which a kernel reports to its host. */
public final class ControlBlock {
  /** 32 bits: 0, or the code of the first {@link Trap}. */
  public static final int STATUS = 0;

  /** 64 bits, zeroed before each launch: the next block for a resumable kernel to take. */
  public static final int NEXT_BLOCK = 8;

  /** 64 bits: the counter behind the clock registers. */
  public static final int CLOCK = 16;

  /** 64 bits, set by the host: the room for print records. */
  public static final int PRINT_CAPACITY = 24;

  /** 64 bits: the bytes that print records asked for, which may exceed the room. */
  public static final int PRINT_USED = 32;

  /** 64 bits, set by the host: the number of this launch, for {@code %gridid}. */
  public static final int LAUNCH = 40;

  /** 32 bits: 1 while a thread makes an indivisible 128-bit access. */
  public static final int WIDE_LOCK = 48;

  /** Where print records start. */
  public static final int PRINT_RECORDS = 64;

  /** The kind of a record from {@code vprintf}. */
  public static final int PRINTF_RECORD = 0;

  /** The kind of a record from {@code __assertfail}. */
  public static final int ASSERTION_RECORD = 1;

  /** Why a kernel stopped early. */
  public enum Trap {
    TRAP(1, "the kernel executed `trap`"),
    ASSERTION(2, "an assertion failed"),
    STACK_OVERFLOW(3, "a thread ran out of stack; raise the option `stackBytes`"),
    DEADLOCK(4, "the threads of a block wait for each other for ever"),
    BAD_TARGET(5, "an indirect call or branch has no such target");

    private final int code;
    private final String message;

    Trap(int code, String message) {
      this.code = code;
      this.message = message;
    }

    public int code() {
      return code;
    }

    public String message() {
      return message;
    }
  }

  private ControlBlock() {}
}
