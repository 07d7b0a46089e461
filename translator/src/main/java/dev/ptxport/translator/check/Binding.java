package dev.ptxport.translator.check;

import dev.ptxport.translator.ir.Block;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.ir.Variable;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.List;

/** What a name stands for. */
public sealed interface Binding
    permits Register,
        Binding.VectorRegister,
        Binding.Memory,
        Binding.Callee,
        Binding.Label,
        Binding.BranchTable,
        Binding.Prototype {
  /** Its kind, for messages, as in "a label". */
  String kind();

  record VectorRegister(List<Register> lanes) implements Binding {
    @Override
    public String kind() {
      return "a vector register";
    }
  }

  /**
   * A variable in memory. {@code offset} is its place in its space, or in the module's data block.
   */
  record Memory(Declaration declaration, Value offset, Role role) implements Binding {
    public enum Role {
      VARIABLE,
      /** A local variable at module level, whose offset counts from the first of those. */
      MODULE_LOCAL,
      /** A parameter that the kernel or function receives. */
      INPUT,
      RESULT
    }

    public StateSpace space() {
      return declaration.space();
    }

    @Override
    public String kind() {
      return "a " + space() + " variable";
    }
  }

  record Callee(Heading heading, boolean kernel, Function function) implements Binding {
    @Override
    public String kind() {
      return kernel ? "a kernel" : "a function";
    }
  }

  record Label(Block block) implements Binding {
    @Override
    public String kind() {
      return "a label";
    }
  }

  /**
   * All branches through one list share the block that goes on to the target that {@code index}
   * numbers.
   */
  record BranchTable(Block dispatch, Variable index) implements Binding {
    @Override
    public String kind() {
      return "a list of branch targets";
    }
  }

  /** What the functions that an indirect call may reach look like. */
  record Prototype(Heading heading) implements Binding {
    @Override
    public String kind() {
      return "a call prototype";
    }
  }
}
