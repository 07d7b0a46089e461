package dev.ptxport.translator.check;

import static java.util.Objects.requireNonNull;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.support.IntList;
import dev.ptxport.translator.syntax.Identifier;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Unreadable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names in force at one point of a function, through its nested blocks. */
public final class Scope {
  /** Abandons a statement whose fault follows from one already reported. */
  public static final class AlreadyReported extends RuntimeException {
    AlreadyReported() {
      super(null, null, false, false);
    }
  }

  private static final int MOST_SUGGESTED_FROM = 2001;

  private record Entry(Operand.Name name, Binding binding, int depth, @Nullable Entry shadowed) {}

  /** The numbered names of one stem. */
  private static final class Family {
    @Nullable Range innermost;

    /** Whether any was ever declared by itself, and so may hide the member of a range. */
    boolean hasSingles;

    @Nullable Range holding(int number) {
      Range range = innermost;
      while (range != null && number >= range.count) {
        range = range.shadowed;
      }
      return range;
    }
  }

  private final ModuleScope module;
  private final Map<Identifier, Entry> names = new HashMap<>();
  private final Map<Identifier, Family> families = new HashMap<>();

  private final List<Operand.Name> declared = new ArrayList<>();
  private final Map<Identifier, Operand.Name> ended = new HashMap<>();
  private final IntList blockStarts = new IntList();
  private final Set<Identifier> excused = new HashSet<>();

  public Scope(ModuleScope module) {
    this.module = module;
  }

  public void open() {
    blockStarts.add(declared.size());
  }

  public void close() {
    int depth = blockStarts.size();
    for (int start = blockStarts.removeLast(); declared.size() > start; ) {
      Identifier name = declared.getLast().identifier();
      ended.put(name, declared.removeLast());
      names.computeIfPresent(name, (_, entry) -> entry.depth() == depth ? entry.shadowed() : entry);
      Family family = families.get(name);
      if (family != null && family.innermost != null && family.innermost.depth == depth) {
        family.innermost = family.innermost.shadowed;
      }
    }
  }

  public void declare(Operand.Name name, Binding binding) {
    int depth = blockStarts.size();
    Entry outer = names.get(name.identifier());
    if (outer != null && outer.depth() == depth) {
      throw duplicate(name, outer.name());
    }
    if (name.identifier().number() >= 0) {
      Family family = familyOf(requireNonNull(name.identifier().stem()));
      Range range = family.holding(name.identifier().number());
      if (range != null && range.depth == depth) {
        throw duplicate(name, range.stem);
      }
      family.hasSingles = true;
    }
    names.put(name.identifier(), new Entry(name, binding, depth, outer));
    declared.add(name);
  }

  public void declareRange(Operand.Name stem, int count, Supplier<Binding> factory) {
    Family family = familyOf(stem.identifier());
    Range outer = family.innermost;
    if (outer != null && outer.depth == blockStarts.size()) {
      throw duplicate(stem, outer.stem);
    }
    family.innermost = new Range(stem, count, factory, blockStarts.size(), outer);
    declared.add(stem);
  }

  /** Keeps quiet about words that text with a syntax error may have declared. */
  public void excuse(Unreadable text) {
    excused.addAll(text.words());
  }

  public @Nullable Binding find(Identifier name, int usedAt) {
    Family family = name.number() < 0 ? null : families.get(name.stem());
    Range range = family == null ? null : family.holding(name.number());
    Entry entry = family == null || family.hasSingles ? names.get(name) : null;
    if (range != null && (entry == null || entry.depth() < range.depth)) {
      return range.member(name.number());
    }
    return entry != null ? entry.binding() : module.find(name, usedAt);
  }

  /**
   * The binding of {@code name}; {@code wanted}, such as "label", words the error if it has none.
   */
  public Binding resolve(Operand.Name name, String wanted) {
    Binding binding = find(name.identifier(), name.start());
    if (binding == null) {
      throw unknown(name, wanted);
    }
    return binding;
  }

  public <T extends Binding> T resolve(Operand.Name name, Class<T> kind, String wanted) {
    Binding binding = resolve(name, wanted);
    if (!kind.isInstance(binding)) {
      throw new Problem(
          Code.BAD_OPERAND, name, "expected a {}, but `{}` is {}", wanted, name, binding.kind());
    }
    return kind.cast(binding);
  }

  RuntimeException unknown(Operand.Name name, String wanted) {
    for (Identifier word = name.identifier(); word != null; word = word.stem()) {
      if (excused.contains(word) || module.isExcused(word, name.start())) {
        return new AlreadyReported();
      }
    }
    var problem = new Problem(Code.UNKNOWN_NAME, name, "the {} `{}` is not declared", wanted, name);
    Identifier stem = name.identifier().stem();
    Family family = name.identifier().isDotted() ? null : families.get(stem);
    Range range = family == null ? null : family.innermost;
    if (stem != null && range != null && range.count > 0) {
      return problem.help(
          "`{}<{}>` declares `{}0` to `{}{}`", stem, range.count, stem, stem, range.count - 1);
    }
    Operand.Name gone = ended.getOrDefault(name.identifier(), ended.get(stem));
    if (gone != null) {
      return problem.see(gone, "it is known only inside the `{ }` around its declaration");
    }
    switch (wanted) {
      case "register" -> problem.help("declare it with `.reg`");
      case "label" -> problem.help("write `{}:` before the instruction to go to", name);
      case "parameter" ->
          problem.help("list it after the function's name, or declare it with `.param`");
      default -> problem.help("declare it above this line");
    }
    return problem.suggesting(name.toString(), namesLike(name));
  }

  /** The names in force, with the member of each range that has the number of {@code name}. */
  private List<String> namesLike(Operand.Name name) {
    int number = name.identifier().number();
    Stream<String> members =
        families.values().stream()
            .flatMap(family -> Stream.ofNullable(family.innermost))
            .filter(range -> number >= 0 && number < range.count)
            .map(range -> range.stem.toString() + number);
    return Stream.of(
            names.keySet().stream().map(Identifier::text),
            members,
            SpecialRegister.names().stream(),
            module.namesAt(name.start()))
        .reduce(Stream.empty(), Stream::concat)
        .limit(MOST_SUGGESTED_FROM)
        .toList();
  }

  static Problem duplicate(Operand.Name name, Operand.Name first) {
    return new Problem(Code.DUPLICATE_NAME, name, "`{}` is already defined in this scope", name)
        .see(first, "it is first declared");
  }

  private Family familyOf(Identifier stem) {
    return families.computeIfAbsent(stem, _ -> new Family());
  }
}
