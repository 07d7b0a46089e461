package dev.ptxport.translator.ir;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.api.ControlBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Appends instructions to a function, folding and simplifying them on the way. It has the variables
 * and the control flow, and inherits the other operations.
 *
 * <p>Always go on with the value that {@link #emit} returns: in a large function it is a copy.
 */
public final class Builder extends Effects {
  /** The ways to use a {@link #namedBarrier}. */
  public enum Arrival {
    WAIT,
    CONTINUE
  }

  private final Function function;
  private final List<Variable> assigned = new ArrayList<>();
  private Block block;
  private @Nullable ValueNumbering numbering;
  private int position;
  private int count;

  /** Starts the body of a function that has none. */
  public Builder(Function function) {
    this(function, function.newBlock());
  }

  public Builder(Function function, Block block) {
    this.function = function;
    this.block = block;
  }

  @Override
  public Function function() {
    return function;
  }

  public Block block() {
    return block;
  }

  /** Goes on at the end of {@code next}. */
  public void continueIn(Block next) {
    block = next;
  }

  /** Sets the source offset that new instructions are credited to. */
  public void at(int sourceOffset) {
    position = sourceOffset;
  }

  public void numberValuesWith(ValueNumbering table) {
    numbering = table;
  }

  @Override
  public Value emit(Value instruction) {
    Value simpler = Simplifier.simplify(this, instruction);
    if (simpler != null) {
      return simpler;
    }
    return instruction.block == null ? keepNew(instruction) : keep(instruction);
  }

  private Value keepNew(Value instruction) {
    return keep(function.arena.moved(instruction));
  }

  @Override
  public Value keep(Value instruction) {
    if (numbering != null && instruction.op().isPure()) {
      Value twin = numbering.findOrAdd(instruction, block);
      if (twin != instruction) {
        return twin;
      }
    }
    if (instruction.position == 0) {
      instruction.position = position;
    }
    instruction.mark = ++count;
    block.append(instruction);
    return instruction;
  }

  // Variables

  public Variable variable(Value initial) {
    var variable = new Variable(initial.type());
    set(variable, initial);
    return variable;
  }

  public Value get(Variable variable) {
    return bitcast(peek(variable), variable.type());
  }

  /** The variable's bits, in whichever type of their size is at hand. */
  public Value peek(Variable variable) {
    if (variable.knownIn != block) {
      stopDeferring(variable);
      variable.knownIn = block;
      variable.known = keepNew(new Value(Op.GET, variable.type(), 0, variable, Value.NO_OPERANDS));
    }
    return requireNonNull(variable.known);
  }

  /** Only a block's last assignment to a variable becomes an instruction, when the block ends. */
  public void set(Variable variable, Value value) {
    variable.knownIn = block;
    variable.known = value;
    if (!variable.assigned) {
      variable.assigned = true;
      assigned.add(variable);
    }
  }

  private void stopDeferring(Variable variable) {
    Block owing = variable.deferredIn;
    if (owing != null) {
      owing.insert(
          owing.instructions().size() - 1,
          function.arena.moved(
              new Value(Op.SET, Type.VOID, 0, variable, requireNonNull(variable.deferred))));
    }
    variable.deferredIn = null;
    variable.defersAssignment = false;
  }

  public void update(Variable variable, UnaryOperator<Value> change) {
    set(variable, change.apply(get(variable)));
  }

  // Terminators

  public void jump(Block target) {
    terminate(new Value(Op.JUMP, Type.VOID, 0, null, Value.NO_OPERANDS), target);
  }

  public void branch(Value condition, Block ifTrue, Block ifFalse) {
    if (condition.isConstant()) {
      jump(condition.isConstant(0) ? ifFalse : ifTrue);
    } else if (Simplifier.isNegation(condition)) {
      branch(condition.operand(0), ifFalse, ifTrue);
    } else {
      terminate(new Value(Op.BRANCH, Type.VOID, 0, null, condition), ifTrue, ifFalse);
    }
  }

  /** To the block in {@code cases} that {@code index} numbers, or else to {@code otherwise}. */
  public void switchOn(Value index, List<Block> cases, Block otherwise) {
    if (index.isConstant() || cases.isEmpty()) {
      jump(
          Long.compareUnsigned(index.immediate(), cases.size()) < 0
              ? cases.get((int) index.immediate())
              : otherwise);
      return;
    }
    Block[] targets = cases.toArray(new Block[cases.size() + 1]);
    targets[cases.size()] = otherwise;
    terminate(new Value(Op.SWITCH, Type.VOID, 0, null, index), targets);
  }

  /**
   * To the block that {@code index} numbers, or else to the last, through as many switches as their
   * size limit demands.
   */
  public void dispatch(Value index, List<Block> targets) {
    for (int from = 0; ; from += Op.MOST_CASES) {
      List<Block> left = targets.subList(from, targets.size());
      Block otherwise = left.size() <= Op.MOST_CASES + 1 ? left.getLast() : function.newBlock();
      switchOn(
          add(index, -from), left.subList(0, Math.min(left.size() - 1, Op.MOST_CASES)), otherwise);
      if (otherwise == left.getLast()) {
        return;
      }
      continueIn(otherwise);
    }
  }

  public void ret(List<Value> results) {
    terminate(new Value(Op.RETURN, Type.VOID, 0, null, results.toArray(Value.NO_OPERANDS)));
  }

  public void exit() {
    terminate(new Value(Op.EXIT, Type.VOID, 0, null));
  }

  /** Reports {@code trap} and ends the thread. */
  public void trap(ControlBlock.Trap trap) {
    report(trap);
    exit();
  }

  public void trapIf(Value condition, ControlBlock.Trap trap) {
    when(
        condition,
        () -> {
          trap(trap);
          continueIn(function.newBlock());
        });
  }

  public void terminate(Value terminator, Block... successors) {
    for (Variable variable : assigned) {
      variable.assigned = false;
      if (variable.defersAssignment && variable.deferredIn == null) {
        variable.deferredIn = block;
        variable.deferred = variable.known;
      } else {
        stopDeferring(variable);
        keepNew(new Value(Op.SET, Type.VOID, 0, variable, requireNonNull(variable.known)));
      }
    }
    assigned.clear();
    if (terminator.block == null) {
      keepNew(terminator);
    } else {
      keep(terminator);
    }
    block.setSuccessors(function.arena.moved(successors));
  }

  // Structured control flow

  public void when(Value condition, Runnable body) {
    Block taken = function.newBlock();
    Block after = function.newBlock();
    branch(condition, taken, after);
    fill(taken, body, after);
    continueIn(after);
  }

  public void ifElse(Value condition, Runnable ifTrue, Runnable ifFalse) {
    Block first = function.newBlock();
    Block second = function.newBlock();
    Block after = function.newBlock();
    branch(condition, first, second);
    fill(first, ifTrue, after);
    fill(second, ifFalse, after);
    continueIn(after);
  }

  /** Like {@link #select}, but runs only the code for the side that is taken. */
  public Value choose(Type type, Value condition, Supplier<Value> ifTrue, Supplier<Value> ifFalse) {
    var result = new Variable(type);
    ifElse(condition, () -> set(result, ifTrue.get()), () -> set(result, ifFalse.get()));
    return get(result);
  }

  /** Runs {@code body} until it gives false. */
  public void doWhile(Supplier<Value> body) {
    Block head = function.newBlock();
    jump(head);
    continueIn(head);
    Value again = body.get();
    Block after = function.newBlock();
    branch(again, head, after);
    continueIn(after);
  }

  public void whileLoop(Supplier<Value> condition, Runnable body) {
    Block head = function.newBlock();
    Block inside = function.newBlock();
    Block after = function.newBlock();
    jump(head);
    continueIn(head);
    branch(condition.get(), inside, after);
    fill(inside, body, head);
    continueIn(after);
  }

  /** A loop in the program over each index below {@code limit}, in the limit's type. */
  public void repeat(Value limit, Consumer<Value> body) {
    Variable index = variable(like(limit, 0));
    whileLoop(
        () -> ult(get(index), limit),
        () -> {
          body.accept(get(index));
          update(index, old -> add(old, 1));
        });
  }

  /** A loop in the program over the positions of the set bits of {@code set}, the lowest first. */
  public void forEachBit(Value set, Consumer<Value> body) {
    Variable left = variable(set);
    whileLoop(
        () -> ne(get(left), 0),
        () -> {
          body.accept(trailingZeros(get(left)));
          update(left, old -> and(old, add(old, -1)));
        });
  }

  private void fill(Block start, Runnable body, Block next) {
    continueIn(start);
    body.run();
    jump(next);
  }
}
