package dev.ptxport.runner.sandbox;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A seccomp program that refuses the calls which namespaces leave open and no runtime needs: the
 * kernel's keyrings, further namespaces, memory that no process is charged for, and rich sources of
 * kernel bugs.
 */
final class SyscallFilter {
  private record Call(String name, int x86, int arm) {
    int number() {
      return ON_ARM ? arm : x86;
    }
  }

  private static final boolean ON_ARM = System.getProperty("os.arch").equals("aarch64");

  private static final List<Call> REFUSED =
      List.of(
          new Call("add_key", 248, 217),
          new Call("request_key", 249, 218),
          new Call("keyctl", 250, 219),
          new Call("shmget", 29, 194),
          new Call("semget", 64, 190),
          new Call("msgget", 68, 186),
          new Call("mq_open", 240, 180),
          new Call("memfd_create", 319, 279),
          new Call("memfd_secret", 447, 447),
          new Call("socket", 41, 198),
          new Call("ptrace", 101, 117),
          new Call("syslog", 103, 116),
          new Call("perf_event_open", 298, 241),
          new Call("bpf", 321, 280),
          new Call("userfaultfd", 323, 282),
          new Call("io_uring_setup", 425, 425),
          new Call("unshare", 272, 97),
          new Call("setns", 308, 268),
          // A filter cannot read its flags, and the C library falls back to clone.
          new Call("clone3", 435, 435));

  private static final Call CLONE = new Call("clone", 56, 220);
  private static final int CLONE_NEWUSER = 0x10000000;

  private static final int AUDIT_ARCH_X86_64 = 0xC000003E;
  private static final int AUDIT_ARCH_AARCH64 = 0xC00000B7;
  private static final int FIRST_X32_CALL = 0x40000000;
  private static final int NUMBER_OFFSET = 0;
  private static final int ARCHITECTURE_OFFSET = 4;
  private static final int FIRST_ARGUMENT_OFFSET = 16;
  private static final int INSTRUCTION_BYTES = 8;
  private static final int LOAD = 0x20;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int JUMP_IF_AT_LEAST = 0x35;
  private static final int JUMP_IF_ANY_BIT = 0x45;
  private static final int RETURN = 0x06;
  private static final int ALLOW = 0x7fff0000;
  private static final int FAIL_WITH_ENOSYS = 0x00050000 | 38;

  private SyscallFilter() {}

  /** Classic BPF, as {@code bwrap --seccomp} reads it, for x86-64 or AArch64 like JOCL. */
  static byte[] program() {
    ByteBuffer program =
        ByteBuffer.allocate((REFUSED.size() + 9) * INSTRUCTION_BYTES)
            .order(ByteOrder.nativeOrder());
    add(program, LOAD, 0, 0, ARCHITECTURE_OFFSET);
    add(
        program,
        JUMP_IF_EQUAL,
        0,
        toRefusal(program),
        ON_ARM ? AUDIT_ARCH_AARCH64 : AUDIT_ARCH_X86_64);
    add(program, LOAD, 0, 0, NUMBER_OFFSET);
    add(program, JUMP_IF_AT_LEAST, toRefusal(program), 0, FIRST_X32_CALL);
    for (Call call : REFUSED) {
      add(program, JUMP_IF_EQUAL, toRefusal(program), 0, call.number());
    }
    add(program, JUMP_IF_EQUAL, 0, toRefusal(program) - 1, CLONE.number());
    add(program, LOAD, 0, 0, FIRST_ARGUMENT_OFFSET);
    add(program, JUMP_IF_ANY_BIT, toRefusal(program), 0, CLONE_NEWUSER);
    add(program, RETURN, 0, 0, ALLOW);
    add(program, RETURN, 0, 0, FAIL_WITH_ENOSYS);
    return program.array();
  }

  /** The instructions that the next one must skip to land on the last. */
  private static int toRefusal(ByteBuffer program) {
    return program.remaining() / INSTRUCTION_BYTES - 2;
  }

  private static void add(ByteBuffer program, int code, int ifTrue, int ifFalse, int operand) {
    program.putShort((short) code).put((byte) ifTrue).put((byte) ifFalse).putInt(operand);
  }
}
