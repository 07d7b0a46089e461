package dev.ptxport.translator.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds an earlier pure instruction that computes the same as a new one. */
public final class ValueNumbering {
  private final Dominators dominators;

  /**
   * By the mark of its newest operand, the first instruction to use that. Most never meet a rival
   * here, and unlike the table this is read nearly in order, so it stays in the cache.
   */
  private final @Nullable Value[] firstUsers;

  private @Nullable Value[] table = new Value[32];
  private int[] hashes = new int[table.length];
  private int size;

  /** Blocks must be filled in the preorder of {@code dominators}. */
  public ValueNumbering(Dominators dominators, int expectedValues) {
    this.dominators = dominators;
    firstUsers = new Value[Integer.highestOneBit(Math.max(expectedValues, 8)) * 2];
  }

  /**
   * Returns the twin of {@code value} that is available in {@code block}, or else {@code value}.
   */
  Value findOrAdd(Value value, Block block) {
    int newest = 0;
    for (Value operand : value.operands) {
      newest = Math.max(newest, operand.mark);
    }
    int at = newest & (firstUsers.length - 1);
    Value first = firstUsers[at];
    if (first != null && !computesSame(value, first)) {
      return findOrAddInTable(value, block);
    }
    if (first != null && dominators.dominates(first.block(), block)) {
      return first;
    }
    firstUsers[at] = value;
    return value;
  }

  private Value findOrAddInTable(Value value, Block block) {
    int hash = hash(value);
    int mask = table.length - 1;
    int at = hash & mask;
    for (Value other = table[at]; other != null; other = table[at]) {
      if (hashes[at] == hash && computesSame(value, other)) {
        if (dominators.dominates(other.block(), block)) {
          return other;
        }
        size--; // The preorder never comes back under that block.
        break;
      }
      at = (at + 1) & mask;
    }
    table[at] = value;
    hashes[at] = hash;
    if (++size * 4L > table.length * 3L) {
      grow();
    }
    return value;
  }

  private void grow() {
    @Nullable Value[] oldTable = table;
    int[] oldHashes = hashes;
    table = new Value[oldTable.length * 2];
    hashes = new int[table.length];
    for (int i = 0; i < oldTable.length; i++) {
      if (oldTable[i] != null) {
        int at = oldHashes[i] & (table.length - 1);
        while (table[at] != null) {
          at = (at + 1) & (table.length - 1);
        }
        table[at] = oldTable[i];
        hashes[at] = oldHashes[i];
      }
    }
  }

  /**
   * The builder numbers each instruction in its {@code mark}, which is cheaper than its identity.
   */
  private static int hash(Value value) {
    long hash = value.op().hashCode() + value.immediate();
    for (Value operand : value.operands) {
      long identity =
          operand.op().isLeaf()
              ? operand.immediate() + Objects.hashCode(operand.attachment())
              : ~operand.mark;
      hash = (Long.rotateLeft(hash, 29) + identity) * 0x9E3779B97F4A7C15L;
    }
    return (int) (hash >>> 32);
  }

  private static boolean computesSame(Value a, Value b) {
    if (a.op() != b.op()
        || a.type() != b.type()
        || a.immediate() != b.immediate()
        || !Objects.equals(a.attachment(), b.attachment())) {
      return false;
    }
    for (int i = 0; i < a.operands.length; i++) {
      if (!a.operands[i].sameAs(b.operands[i])) {
        return false;
      }
    }
    return true;
  }
}
