package dev.ptxport.translator.spirv;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.diagnostic.LineMap;
import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.BuiltIn;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Op;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.support.Cancellation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes functions: their headings, blocks and calls. */
final class FunctionWriter {

  private final Declarations declarations;
  private final Section code;
  private final Emitting out;
  private final ArithmeticSelector arithmetic;
  private final MemorySelector memory;
  private final GroupSelector groups;
  private final Map<Function, Integer> functionIds;
  private final @Nullable LineMap lines;
  private final int file;
  private final Set<BuiltIn> builtInsRead = EnumSet.noneOf(BuiltIn.class);
  private final Map<Value, Integer> privateArrays = new HashMap<>();
  private int firstLabel;
  private int position;

  FunctionWriter(
      Declarations declarations,
      Section code,
      Map<Function, Integer> functionIds,
      @Nullable LineMap lines,
      int file) {
    this.declarations = declarations;
    this.code = code;
    this.functionIds = functionIds;
    this.lines = lines;
    this.file = file;
    out = new Emitting(declarations, code);
    arithmetic = new ArithmeticSelector(out);
    memory = new MemorySelector(out);
    groups = new GroupSelector(out);
  }

  /** Those of the last function written. */
  Set<BuiltIn> builtInsRead() {
    return builtInsRead;
  }

  int write(Function function, Map<Integer, EntryPoint.Aggregate> aggregates) {
    builtInsRead.clear();
    int id = writeHeading(function, aggregates);
    firstLabel = declarations.newIds(function.blocks().size() + 1);
    List<Value> arrays = assignIds(function);
    for (Block block : function.blocks()) {
      Cancellation.check();
      code.add(Opcode.LABEL, label(block));
      position = 0;
      memory.startBlock();
      if (block == function.entry()) {
        arrays.forEach(this::declarePrivateArray);
        for (int i = 0; i < out.parameters.length; i++) {
          if (aggregates.containsKey(i)) {
            out.parameters[i] =
                out.temporary(
                    Opcode.BITCAST, declarations.type(Type.PRIVATE_POINTER), out.parameters[i]);
          }
        }
      }
      for (Value instruction : block.instructions()) {
        writeLine(instruction);
        write(function, instruction);
      }
    }
    if (function.results().size() > 1) {
      writeSharedReturn(function);
    }
    code.add(Opcode.FUNCTION_END);
    return id;
  }

  private int writeHeading(Function function, Map<Integer, EntryPoint.Aggregate> aggregates) {
    int count = function.parameters().size();
    int[] types = new int[1 + count];
    types[0] = declarations.results(function.results());
    for (int i = 0; i < count; i++) {
      EntryPoint.Aggregate aggregate = aggregates.get(i);
      // Intel's runtime takes a by-value struct, but not a bare array.
      types[1 + i] =
          aggregate == null
              ? out.type(function.parameters().get(i))
              : declarations.compositeType(
                  Opcode.TYPE_POINTER,
                  Enumerations.FUNCTION,
                  declarations.compositeType(
                      Opcode.TYPE_STRUCT, declarations.array(Type.I8, aggregate.size())));
    }
    int signature = declarations.compositeType(Opcode.TYPE_FUNCTION, types);
    int id = declarations.newId();
    functionIds.put(function, id);
    code.add(
        Opcode.FUNCTION,
        types[0],
        id,
        staysApart(function) ? Enumerations.DONT_INLINE : 0,
        signature);
    out.parameters = new int[count];
    for (int i = 0; i < count; i++) {
      out.parameters[i] = out.temporary(Opcode.FUNCTION_PARAMETER, types[1 + i]);
      EntryPoint.Aggregate aggregate = aggregates.get(i);
      if (aggregate != null) {
        declarations.annotations.add(
            Opcode.DECORATE, out.parameters[i], Enumerations.FUNC_PARAM_ATTR, Enumerations.BY_VAL);
        declarations.annotations.add(
            Opcode.DECORATE, out.parameters[i], Enumerations.ALIGNMENT, aggregate.alignment());
      }
    }
    return id;
  }

  /** Inside a kernel, a state machine or irreducible flow can crash a driver's compiler. */
  private static boolean staysApart(Function function) {
    return function.is(Function.Trait.NEVER_INLINE)
        || function.is(Function.Trait.STEP)
        || function.is(Function.Trait.IRREDUCIBLE);
  }

  /** Phis name values that come later, so all get ids first. Returns the private arrays. */
  private List<Value> assignIds(Function function) {
    List<Value> arrays = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Value instruction : block.instructions()) {
        if (isOnlyResult(instruction)) {
          instruction.mark = instruction.operand(0).mark;
        } else if (instruction.type() != Type.VOID || instruction.op() == Op.CALL) {
          instruction.mark = declarations.newId();
        }
        if (instruction.op() == Op.PRIVATE_ARRAY) {
          arrays.add(instruction);
        }
      }
    }
    return arrays;
  }

  private static boolean isOnlyResult(Value value) {
    return value.op() == Op.RESULT && value.operand(0).callee().results().size() == 1;
  }

  private void declarePrivateArray(Value array) {
    int pointer =
        declarations.compositeType(
            Opcode.TYPE_POINTER,
            Enumerations.FUNCTION,
            declarations.array(Type.I64, Math.ceilDiv(array.immediate(), Long.BYTES)));
    int variable = out.temporary(Opcode.VARIABLE, pointer, Enumerations.FUNCTION);
    declarations.annotations.add(
        Opcode.DECORATE, variable, Enumerations.ALIGNMENT, array.attachment(Integer.class));
    privateArrays.put(array, variable);
  }

  private void writeLine(Value instruction) {
    if (lines != null
        && instruction.position() != position
        && instruction.position() != 0
        && instruction.op() != Op.PHI) {
      position = instruction.position();
      code.add(Opcode.LINE, file, lines.line(position), lines.column(position));
    }
  }

  private void write(Function function, Value value) {
    switch (value.op()) {
      case PHI -> writePhi(value);
      case CALL -> {
        code.begin(Opcode.FUNCTION_CALL)
            .word(declarations.results(value.callee().results()))
            .word(value.mark)
            .word(requireNonNull(functionIds.get(value.callee())));
        out.finishWithOperands(value);
      }
      case RESULT -> {
        if (!isOnlyResult(value)) {
          out.define(
              Opcode.COMPOSITE_EXTRACT, value, value.operand(0).mark, (int) value.immediate());
        }
      }
      case PRIVATE_ARRAY ->
          out.define(Opcode.BITCAST, value, requireNonNull(privateArrays.get(value)));
      case BUILT_IN -> writeBuiltIn(value);
      case FENCE, BARRIER -> groups.select(value);
      case JUMP -> code.add(Opcode.BRANCH, label(value.block().successor(0)));
      case BRANCH ->
          code.add(
              Opcode.BRANCH_CONDITIONAL,
              out.id(value.operand(0)),
              label(value.block().successor(0)),
              label(value.block().successor(1)));
      case SWITCH -> writeSwitch(value);
      case RETURN -> writeReturn(function, value);
      default -> {
        if (value.op().accessesMemory()) {
          memory.select(value);
        } else if (value.op().involvesSubgroup()) {
          groups.select(value);
        } else {
          arithmetic.select(value);
        }
      }
    }
  }

  private void writePhi(Value phi) {
    code.begin(Opcode.PHI).word(out.type(phi)).word(phi.mark);
    for (int edge = 0; edge < phi.operandCount(); edge++) {
      code.word(out.id(phi.operand(edge))).word(label(phi.block().predecessors().get(edge)));
    }
    code.end();
  }

  private void writeBuiltIn(Value value) {
    BuiltIn builtIn = value.attachment(BuiltIn.class);
    builtInsRead.add(builtIn);
    if (builtIn.isVector()) {
      out.define(
          Opcode.COMPOSITE_EXTRACT,
          value,
          out.temporary(
              Opcode.LOAD, declarations.builtInType(builtIn), declarations.builtIn(builtIn)),
          (int) value.immediate());
    } else {
      out.define(Opcode.LOAD, value, declarations.builtIn(builtIn));
    }
  }

  private void writeSwitch(Value value) {
    Block[] targets = value.block().successors();

    code.begin(Opcode.SWITCH)
        .word(out.id(value.operand(0)))
        .word(label(targets[targets.length - 1]));
    for (int i = 0; i < targets.length - 1; i++) {
      code.word(i).word(label(targets[i]));
    }
    code.end();
  }

  private void writeReturn(Function function, Value value) {
    if (value.operandCount() <= 1) {
      code.begin(value.operandCount() == 0 ? Opcode.RETURN : Opcode.RETURN_VALUE);
      out.finishWithOperands(value);
      return;
    }
    code.add(Opcode.BRANCH, firstLabel + function.blocks().size());
  }

  /**
   * Builds the struct in one place. A phi of structs, left by inlining, crashes Intel's compiler.
   */
  private void writeSharedReturn(Function function) {
    List<Block> returning =
        function.blocks().stream().filter(block -> block.terminator().op() == Op.RETURN).toList();
    if (returning.isEmpty()) {
      return;
    }
    code.add(Opcode.LABEL, firstLabel + function.blocks().size());
    int count = function.results().size();
    int firstPhi = declarations.newIds(count);
    for (int i = 0; i < count; i++) {
      code.begin(Opcode.PHI).word(declarations.type(function.results().get(i))).word(firstPhi + i);
      for (Block block : returning) {
        code.word(out.id(block.terminator().operand(i))).word(label(block));
      }
      code.end();
    }
    int type = declarations.results(function.results());
    int results = out.temporary(Opcode.UNDEF, type);
    for (int i = 0; i < count; i++) {
      results = out.temporary(Opcode.COMPOSITE_INSERT, type, firstPhi + i, results, i);
    }
    code.add(Opcode.RETURN_VALUE, results);
  }

  private int label(Block block) {
    return firstLabel + block.index();
  }
}
