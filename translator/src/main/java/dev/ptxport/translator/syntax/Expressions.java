package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.syntax.Operand.Name;
import dev.ptxport.translator.syntax.Operand.Real;
import dev.ptxport.translator.syntax.Operand.Whole;
import java.util.ArrayList;
import java.util.List;

/** Evaluates constant expressions by the ISA's rules, and recognises the few that hold a name. */
final class Expressions {
  /** A run of binary operations, which are applied in order of precedence as they arrive. */
  static final class Chain {
    private final List<Operand> operands = new ArrayList<>(3);
    private final List<String> operators = new ArrayList<>(2);

    Chain(Operand first) {
      operands.add(first);
    }

    void add(String operator, Operand operand) {
      reduceDownTo(precedence(operator));
      operators.add(operator);
      operands.add(operand);
    }

    Operand finish() {
      reduceDownTo(0);
      return operands.getFirst();
    }

    private void reduceDownTo(int lowest) {
      while (!operators.isEmpty() && precedence(operators.getLast()) >= lowest) {
        Operand right = operands.removeLast();
        Operand left = operands.removeLast();
        operands.add(
            binary(operators.removeLast(), left.bare(), right.bare(), left.start(), right.end()));
      }
    }
  }

  static Operand unary(String operator, int start, Operand operand) {
    int end = operand.end();
    Operand result =
        switch (operand.bare()) {
          case Whole(long value, boolean unsigned, _, _) ->
              switch (operator) {
                case "+" -> new Whole(value, unsigned, start, end);
                case "-" -> new Whole(-value, unsigned, start, end);
                case "!" -> truth(value == 0, start, end);
                case "~" -> new Whole(~value, true, start, end);
                case ".s64", ".u64" -> new Whole(value, operator.equals(".u64"), start, end);
                default -> null;
              };
          case Real real when !real.single() && (operator.equals("+") || operator.equals("-")) ->
              new Real(
                  real.bits() ^ (operator.equals("-") ? Long.MIN_VALUE : 0), false, start, end);
          case Name name when operator.equals("!") || operator.equals("-") ->
              new Operand.Negated(name, operator.equals("!"), start, end);
          default -> null;
        };
    if (result == null) {
      throw inapplicable(operator, start, end);
    }
    return result;
  }

  static Operand conditional(Operand condition, Operand ifTrue, Operand ifFalse) {
    int start = condition.start();
    int end = ifFalse.end();
    if (condition.bare() instanceof Whole test) {
      if (ifTrue.bare() instanceof Whole a && ifFalse.bare() instanceof Whole b) {
        return new Whole(
            test.value() != 0 ? a.value() : b.value(), a.unsigned() || b.unsigned(), start, end);
      }
      if (ifTrue.bare() instanceof Real a && ifFalse.bare() instanceof Real b) {
        return real(test.value() != 0 ? a.value() : b.value(), start, end);
      }
    }
    throw inapplicable("?:", start, end);
  }

  static Operand element(Operand array, Operand index, int end) {
    if (array instanceof Name name) {
      return new Operand.Element(name, index, end);
    }
    throw new Problem(Code.SYNTAX, array, "only a variable can have an index");
  }

  /** {@code generic(name)}. Global and constant addresses are their own generic addresses. */
  static Operand generic(Operand function, Operand argument, int end) {
    if (function instanceof Name name
        && name.identifier().text().equals("generic")
        && argument instanceof Name variable) {
      return new Operand.Sum(variable, 0, function.start(), end);
    }
    throw new Problem(
            Code.SYNTAX,
            Span.of(function.start(), end),
            "parentheses can follow only `generic`, and hold a variable's name")
        .help("is a comma missing?");
  }

  /** {@code 0xff00(value)}. */
  static Operand mask(Operand mask, Operand argument, int end) {
    long bits = ((Whole) mask).value();
    int shift = Long.numberOfTrailingZeros(bits);
    if (shift % 8 != 0 || bits >>> shift != 0xff) {
      throw new Problem(
          Code.BAD_EXPRESSION, mask, "a mask must select one whole byte, as `0xff00` does");
    }
    return argument.bare() instanceof Whole whole
        ? new Whole((whole.value() >>> shift) & 0xff, true, mask.start(), end)
        : new Operand.AddressByte(argument, shift / 8, mask.start(), end);
  }

  private static Operand binary(String operator, Operand left, Operand right, int start, int end) {
    if (right instanceof Whole b) {
      if (left instanceof Whole a) {
        return integers(operator, a, b, start, end);
      }
      if (operator.equals("+") || operator.equals("-")) {
        long offset = operator.equals("+") ? b.value() : -b.value();
        if (left instanceof Name name) {
          return new Operand.Sum(name, offset, start, end);
        }
        if (left instanceof Operand.Sum sum) {
          return new Operand.Sum(sum.base(), sum.offset() + offset, start, end);
        }
      }
    }
    if (left instanceof Real a && right instanceof Real b && !a.single() && !b.single()) {
      return reals(operator, a.value(), b.value(), start, end);
    }
    if (operator.equals("|") && isDestination(left) && isDestination(right)) {
      return new Operand.Pair(left, right);
    }
    throw inapplicable(operator, start, end);
  }

  private static boolean isDestination(Operand operand) {
    return operand instanceof Name || operand instanceof Operand.Sink;
  }

  private static Operand integers(String operator, Whole a, Whole b, int start, int end) {
    long x = a.value();
    long y = b.value();
    boolean unsigned = a.unsigned() || b.unsigned();
    if (y == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw new Problem(Code.BAD_EXPRESSION, Span.of(start, end), "this constant divides by zero");
    }
    int order = unsigned ? Long.compareUnsigned(x, y) : Long.compare(x, y);
    return switch (operator) {
      case "+" -> new Whole(x + y, unsigned, start, end);
      case "-" -> new Whole(x - y, unsigned, start, end);
      case "*" -> new Whole(x * y, unsigned, start, end);
      case "/" -> new Whole(unsigned ? Long.divideUnsigned(x, y) : x / y, unsigned, start, end);
      case "%" -> new Whole(Long.remainderUnsigned(x, y), false, start, end);
      case "<<" -> new Whole(x << y, a.unsigned(), start, end);
      case ">>" -> new Whole(a.unsigned() ? x >>> y : x >> y, a.unsigned(), start, end);
      case "&" -> new Whole(x & y, unsigned, start, end);
      case "|" -> new Whole(x | y, unsigned, start, end);
      case "^" -> new Whole(x ^ y, unsigned, start, end);
      case "&&" -> truth(x != 0 && y != 0, start, end);
      case "||" -> truth(x != 0 || y != 0, start, end);
      default -> reals(operator, order, 0, start, end);
    };
  }

  private static Operand reals(String operator, double x, double y, int start, int end) {
    return switch (operator) {
      case "+" -> real(x + y, start, end);
      case "-" -> real(x - y, start, end);
      case "*" -> real(x * y, start, end);
      case "/" -> real(x / y, start, end);
      case "<" -> truth(x < y, start, end);
      case ">" -> truth(x > y, start, end);
      case "<=" -> truth(x <= y, start, end);
      case ">=" -> truth(x >= y, start, end);
      case "==" -> truth(x == y, start, end);
      case "!=" -> truth(x != y, start, end);
      default -> throw inapplicable(operator, start, end);
    };
  }

  private static int precedence(String operator) {
    return switch (operator) {
      case "*", "/", "%" -> 9;
      case "+", "-" -> 8;
      case "<<", ">>" -> 7;
      case "<", ">", "<=", ">=" -> 6;
      case "==", "!=" -> 5;
      case "&" -> 4;
      case "^" -> 3;
      case "|" -> 2;
      case "&&" -> 1;
      default -> 0;
    };
  }

  private static Real real(double value, int start, int end) {
    return new Real(Double.doubleToLongBits(value), false, start, end);
  }

  private static Whole truth(boolean value, int start, int end) {
    return new Whole(value ? 1 : 0, false, start, end);
  }

  private static Problem inapplicable(String operator, int start, int end) {
    return new Problem(
            Code.BAD_EXPRESSION,
            Span.of(start, end),
            "`{}` does not apply to these operands",
            operator)
        .help(
            "an expression works on integers, or on decimal and `0d` numbers; a name can only have an integer added");
  }

  private Expressions() {}
}
