package dev.ptxport.translator.lower;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Signature;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.syntax.Declaration;
import dev.ptxport.translator.syntax.Heading;
import dev.ptxport.translator.syntax.PtxType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * How parameters and results travel. Each is split into integers by its size alone, so that callers
 * and callees agree however they typed it. One that is large or unsized stays in the caller's
 * frame, and its offset travels instead.
 */
final class CallingConvention {
  /** SPIR-V allows 255 parameters, and the thread's environment takes some. */
  static final int MOST_PARAMETERS = 220;

  private static final int LARGEST_SPLIT = 128;

  private final Heading heading;
  private final int largestSplit;

  CallingConvention(Heading heading) {
    this.heading = heading;
    long words =
        Stream.concat(heading.parameters().stream(), heading.results().stream())
            .mapToLong(formal -> formal.size() > LARGEST_SPLIT ? 1 : words(formal).size())
            .sum();
    largestSplit = words > MOST_PARAMETERS ? 0 : LARGEST_SPLIT;
  }

  boolean isByAddress(Declaration formal) {
    return formal.array() && (formal.size() == 0 || formal.size() > largestSplit);
  }

  /** The offsets of results that go by address come after the parameters. */
  Signature signature() {
    List<Type> parameters = new ArrayList<>();
    List<Type> results = new ArrayList<>();
    heading
        .parameters()
        .forEach(
            formal -> parameters.addAll(isByAddress(formal) ? List.of(Type.I64) : words(formal)));
    for (Declaration formal : heading.results()) {
      if (isByAddress(formal)) {
        parameters.add(Type.I64);
      } else {
        results.addAll(words(formal));
      }
    }
    if (parameters.size() > MOST_PARAMETERS || results.size() > MOST_PARAMETERS) {
      throw tooManyParameters(heading);
    }
    return new Signature(parameters, results);
  }

  static Problem tooManyParameters(Heading heading) {
    return new Problem(
            Code.UNSUPPORTED_SIZE,
            heading.name(),
            "`{}` has more than {} parameters",
            heading.name(),
            MOST_PARAMETERS)
        .help("pass them in a struct");
  }

  static List<Type> words(Declaration formal) {
    if (formal.type() == PtxType.PRED) {
      return List.of(Type.BOOL);
    }
    if (formal.lanes() > 1 && !formal.array()) {
      return Collections.nCopies(formal.lanes(), Type.integer(formal.type().bits()));
    }
    List<Type> words = new ArrayList<>();
    for (long left = formal.size(); left > 0; left -= words.getLast().bytes()) {
      words.add(Type.integer(8 * (int) Long.highestOneBit(Math.min(left, Long.BYTES))));
    }
    return List.copyOf(words);
  }

  static List<Value> load(Builder ir, Address start, List<Type> words) {
    List<Value> values = new ArrayList<>(words.size());
    long offset = 0;
    for (Type word : words) {
      values.add(ir.load(word, ir.offset(start, offset)));
      offset += word.bytes();
    }
    return values;
  }

  static void store(Builder ir, Address start, List<Value> words) {
    long offset = 0;
    for (Value word : words) {
      ir.store(ir.offset(start, offset), word);
      offset += word.type().bytes();
    }
  }
}
