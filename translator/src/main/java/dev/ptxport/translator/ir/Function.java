package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kernel's body, a device function or a support routine. */
public final class Function {
  public enum Trait {
    KERNEL,
    /**
     * Written by the translator. Any warp operations in it are reached by all lanes that call it.
     */
    ROUTINE,
    /** Its results depend on its arguments alone, and it has no effect. */
    PURE,
    /** Runs a thread of a resumable kernel up to its next stop. */
    STEP,
    /** Some cycle of its blocks has two ways in. */
    IRREDUCIBLE,
    /** Drivers must not inline it. */
    NEVER_INLINE,
    /** Visible to other SPIR-V modules. */
    EXPORTED
  }

  private static final String ROUTINE_PREFIX = "ptxport.";

  private final String name;
  private final List<Value> parameters = new ArrayList<>();
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private final Symbol address;
  final Arena arena = new Arena();
  private List<Type> results;
  private @Nullable Summary summary;
  private List<Block> blocks = new ArrayList<>();

  public Function(String name, Signature signature) {
    this.name = name;
    this.address = new Symbol(name, this);
    this.results = signature.results();
    signature.parameters().forEach(this::addParameter);
  }

  public String name() {
    return name;
  }

  /** What a pointer to this function holds. */
  public Symbol address() {
    return address;
  }

  public Signature signature() {
    return new Signature(parameters.stream().map(Value::type).toList(), results);
  }

  public List<Value> parameters() {
    return parameters;
  }

  public Value addParameter(Type type) {
    Value parameter = Value.leaf(Op.PARAMETER, type, parameters.size(), null);
    parameters.add(parameter);
    return parameter;
  }

  public List<Type> results() {
    return results;
  }

  public void setResults(List<Type> types) {
    results = types;
  }

  /** No name in PTX has a dot, so a routine's is free. */
  public static Function routine(String name, Signature signature) {
    var routine = new Function(ROUTINE_PREFIX + name, signature);
    routine.mark(Trait.ROUTINE);
    return routine;
  }

  public boolean isRoutine(String routine) {
    return is(Trait.ROUTINE) && name.equals(ROUTINE_PREFIX + routine);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public void mark(Trait trait) {
    traits.add(trait);
  }

  /** With the entry first. Nothing branches to the entry. */
  public List<Block> blocks() {
    return blocks;
  }

  public Block entry() {
    return blocks.getFirst();
  }

  public Block newBlock() {
    Block block = arena.newBlock();
    blocks.add(block);
    return block;
  }

  /** Replaces the body with that of a {@link Copier#draftOf draft}. */
  public void adopt(Function draft) {
    blocks = draft.blocks;
    summarize();
  }

  /**
   * Puts blocks in front, and stays in SSA form. The {@code prologue} must make them in reverse
   * postorder, use no variables, and branch to no old block but the entry that it is given.
   */
  public void prependBlocks(BiConsumer<Builder, Block> prologue) {
    List<Block> old = blocks;
    blocks = new ArrayList<>();
    prologue.accept(new Builder(this), old.getFirst());
    blocks.addAll(old);
    blocks.forEach(Block::clearPredecessors);
    numberBlocks();
    summarize();
  }

  /** Adds a block that becomes the entry. */
  public Block newEntry() {
    blocks.addFirst(new Block());
    return entry();
  }

  /** Visits every instruction; the action must not add or remove any. */
  public void forEachInstruction(Consumer<Value> action) {
    for (Block block : blocks) {
      List<Value> instructions = block.instructions();
      for (int i = 0; i < instructions.size(); i++) {
        action.accept(instructions.get(i));
      }
    }
  }

  public Stream<Value> instructions() {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  public boolean isDefined() {
    return !blocks.isEmpty();
  }

  /** As of the last {@link #summarize}. */
  public Summary summary() {
    return requireNonNull(summary, name);
  }

  public void summarize() {
    retainAndSummarize(_ -> true);
  }

  /** Drops the instructions that {@code kept} rejects, in the same walk. */
  public void retainAndSummarize(Predicate<Value> kept) {
    var found = new Summary();
    for (Block block : blocks) {
      List<Value> instructions = block.instructions();
      int size = 0;
      for (int i = 0; i < instructions.size(); i++) {
        Value instruction = instructions.get(i);
        if (kept.test(instruction)) {
          found.note(instruction);
          if (size++ != i) {
            instructions.set(size - 1, instruction);
          }
        }
      }
      while (instructions.size() > size) {
        instructions.removeLast();
      }
    }
    summary = found;
  }

  public int instructionCount() {
    int count = 0;
    for (Block block : blocks) {
      count += block.instructions().size();
    }
    return count;
  }

  /**
   * Drops unreachable blocks, puts the others in reverse postorder and lists their predecessors.
   * That reorders predecessors, so the function must hold no phis.
   */
  public void orderBlocks() {
    for (Block block : blocks) {
      block.index = -1;
    }
    List<Block> postorder = new ArrayList<>(blocks.size());
    List<Block> path = new ArrayList<>(List.of(entry()));
    entry().index = 0;
    // While a block is on the path, its index counts the successors already tried.
    while (!path.isEmpty()) {
      Block block = path.getLast();
      if (block.index == block.successorCount()) {
        postorder.add(path.removeLast());
        block.clearPredecessors();
        continue;
      }
      Block next = block.successor(block.index++);
      if (next.index < 0) {
        next.index = 0;
        path.add(next);
      }
    }
    Collections.reverse(postorder);
    blocks = postorder;
    numberBlocks();
  }

  /** Drops from blocks that are in order those that were emptied, to which nothing may branch. */
  public void dropEmptyBlocks() {
    blocks.removeIf(block -> block.instructions().isEmpty());
    blocks.forEach(Block::clearPredecessors);
    numberBlocks();
  }

  private void numberBlocks() {
    for (int i = 0; i < blocks.size(); i++) {
      Block block = blocks.get(i);
      block.index = i;
      for (Block successor : block.successors()) {
        List<Block> predecessors = successor.predecessors();
        if (predecessors.isEmpty() || predecessors.getLast() != block) {
          predecessors.add(block);
        }
      }
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
