package dev.ptxport.translator.spirv;

import dev.ptxport.translator.support.TooLarge;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A run of instructions, as words. It grows by pieces, so a huge one is never copied to grow. */
final class Section {
  private static final int MOST_WORDS = 0xffff;

  private static final int LARGEST_PIECE = 1 << 18;

  private final List<IntBuffer> fullPieces = new ArrayList<>();
  private int[] words;
  private int size;
  private int openedAt;

  Section(int capacity) {
    words = new int[Math.max(capacity, 16)];
  }

  int size() {
    return fullPieces.stream().mapToInt(IntBuffer::limit).reduce(size, Math::addExact);
  }

  /** Starts an instruction, whose operands follow until {@link #end}. */
  Section begin(Opcode opcode) {
    openedAt = size;
    return word(opcode.code);
  }

  Section word(int word) {
    if (size == words.length) {
      startPiece();
    }
    words[size++] = word;
    return this;
  }

  /** The last instruction moves to the new piece, since it may be unfinished. */
  private void startPiece() {
    fullPieces.add(IntBuffer.wrap(words, 0, openedAt));
    size -= openedAt;
    words =
        Arrays.copyOfRange(
            words,
            openedAt,
            openedAt + size + Math.max(size, Math.min(2 * words.length, LARGEST_PIECE)));
    openedAt = 0;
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
      throw new TooLarge("a name is too long for one SPIR-V instruction");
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
    fullPieces.forEach(piece -> buffer.put(piece.array(), 0, piece.limit()));
    buffer.put(words, 0, size);
  }
}
