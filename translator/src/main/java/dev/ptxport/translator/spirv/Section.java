package dev.ptxport.translator.spirv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A run of instructions, as words. */
final class Section {
  private static final int MOST_WORDS = 0xffff;

  private int[] words;
  private int size;
  private int openedAt;

  Section(int capacity) {
    words = new int[Math.max(capacity, 16)];
  }

  int size() {
    return size;
  }

  /** Starts an instruction, whose operands follow until {@link #end}. */
  Section begin(Opcode opcode) {
    openedAt = size;
    return word(opcode.code);
  }

  Section word(int word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, size * 2);
    }
    words[size++] = word;
    return this;
  }

  Section string(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    IntBuffer packed =
        ByteBuffer.wrap(Arrays.copyOf(bytes, bytes.length / 4 * 4 + 4))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asIntBuffer();
    while (packed.hasRemaining()) {
      word(packed.get());
    }
    return this;
  }

  void end() {
    if (size - openedAt > MOST_WORDS) {
      throw new SpirvModule.TooLarge();
    }
    words[openedAt] |= (size - openedAt) << 16;
  }

  void add(Opcode opcode, int... operands) {
    begin(opcode);
    for (int operand : operands) {
      word(operand);
    }
    end();
  }

  void copyTo(IntBuffer buffer) {
    buffer.put(words, 0, size);
  }
}
