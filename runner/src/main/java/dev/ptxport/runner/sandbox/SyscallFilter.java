package dev.ptxport.runner.sandbox;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A seccomp program that refuses the calls which namespaces leave open and no runtime needs: the
 * kernel's keyrings, memory that no process is charged for, and rich sources of kernel bugs.
 */
final class SyscallFilter {
  private record Call(String name, int x86, int arm) {}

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
          new Call("setns", 308, 268));

  private static final int AUDIT_ARCH_X86_64 = 0xC000003E;
  private static final int AUDIT_ARCH_AARCH64 = 0xC00000B7;
  private static final int FIRST_X32_CALL = 0x40000000;
  private static final int NUMBER_OFFSET = 0;
  private static final int ARCHITECTURE_OFFSET = 4;
  private static final int LOAD = 0x20;
  private static final int JUMP_IF_EQUAL = 0x15;
  private static final int JUMP_IF_AT_LEAST = 0x35;
  private static final int RETURN = 0x06;
  private static final int ALLOW = 0x7fff0000;
  private static final int FAIL_WITH_ENOSYS = 0x00050000 | 38;

  private SyscallFilter() {}

  /** Classic BPF, as {@code bwrap --seccomp} reads it, for x86-64 or AArch64 like JOCL. */
  static byte[] program() {
    boolean arm = System.getProperty("os.arch").equals("aarch64");
    int calls = REFUSED.size();
    ByteBuffer program = ByteBuffer.allocate((calls + 6) * 8).order(ByteOrder.nativeOrder());
    // A jump counts the instructions that it skips. Each one that is taken lands on the last.
    add(program, LOAD, 0, 0, ARCHITECTURE_OFFSET);
    add(program, JUMP_IF_EQUAL, 0, calls + 3, arm ? AUDIT_ARCH_AARCH64 : AUDIT_ARCH_X86_64);
    add(program, LOAD, 0, 0, NUMBER_OFFSET);
    add(program, JUMP_IF_AT_LEAST, calls + 1, 0, FIRST_X32_CALL);
    for (int i = 0; i < calls; i++) {
      add(program, JUMP_IF_EQUAL, calls - i, 0, arm ? REFUSED.get(i).arm() : REFUSED.get(i).x86());
    }
    add(program, RETURN, 0, 0, ALLOW);
    add(program, RETURN, 0, 0, FAIL_WITH_ENOSYS);
    return program.array();
  }

  private static void add(ByteBuffer program, int code, int ifTrue, int ifFalse, int operand) {
    program.putShort((short) code).put((byte) ifTrue).put((byte) ifFalse).putInt(operand);
  }
}
