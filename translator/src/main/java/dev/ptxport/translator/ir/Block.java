package dev.ptxport.translator.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** A basic block: phis, then instructions, then one terminator. */
public final class Block {
  private static final Block[] NO_BLOCKS = {};
  private static final Comparator<Block> IN_ORDER = (a, b) -> Integer.compare(a.index, b.index);

  private final List<Value> instructions = new ArrayList<>(8);
  private Block[] successors = NO_BLOCKS;
  private final List<Block> predecessors = new ArrayList<>(2);

  /** Its place in the function's blocks, as of the last {@link Function#orderBlocks}. */
  int index = -1;

  Block() {}

  public int index() {
    return index;
  }

  public List<Value> instructions() {
    return instructions;
  }

  public void append(Value instruction) {
    instruction.block = this;
    instructions.add(instruction);
  }

  public void insert(int at, Value instruction) {
    instruction.block = this;
    instructions.add(at, instruction);
  }

  /** Empties the block, so that a pass can fill it anew from what it held. */
  public List<Value> takeInstructions() {
    // The block keeps its own list, which lies beside it in memory.
    List<Value> taken = new ArrayList<>(instructions);
    instructions.clear();
    return taken;
  }

  public int phiCount() {
    int count = 0;
    while (instructions.get(count).op() == Op.PHI) {
      count++;
    }
    return count;
  }

  public Value terminator() {
    return instructions.getLast();
  }

  public int successorCount() {
    return successors.length;
  }

  public Block successor(int which) {
    return successors[which];
  }

  /** In the terminator's order, with repeats. */
  public Block[] successors() {
    return successors;
  }

  /** Makes each branch to {@code old} go to {@code target}. */
  public void redirect(Block old, Block target) {
    Collections.replaceAll(Arrays.asList(successors), old, target);
  }

  /** Whether a block that is no earlier in the order branches here. */
  public boolean startsCycle() {
    return !predecessors().isEmpty() && predecessors().getLast().index >= index;
  }

  public void setSuccessors(Block... targets) {
    successors = targets;
  }

  /** In the order of the phis' operands, without repeats, as of {@link Function#orderBlocks}. */
  public List<Block> predecessors() {
    return predecessors;
  }

  /**
   * The place of {@code predecessor} among the predecessors, which are in the order of the blocks.
   */
  public int edgeFrom(Block predecessor) {
    return Collections.binarySearch(predecessors, predecessor, IN_ORDER);
  }

  void clearPredecessors() {
    predecessors.clear();
  }
}
