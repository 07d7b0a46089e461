package dev.ptxport.translator.check;

import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.syntax.Identifier;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Unreadable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The module's names. The parser's thread adds to it while other threads check earlier functions,
 * so each name is visible only past its own declaration.
 */
public final class ModuleScope {
  private record Entry(Binding binding, Operand.Name name) {}

  private final Map<Identifier, Entry> entries = new ConcurrentHashMap<>();
  private final Map<Identifier, Integer> excused = new ConcurrentHashMap<>();

  public void declare(Operand.Name name, Binding binding) {
    if (entries.putIfAbsent(name.identifier(), new Entry(binding, name)) != null) {
      throw duplicate(name);
    }
  }

  /** The error for defining {@code name}, which has been declared, once more. */
  public Problem duplicate(Operand.Name name) {
    Entry first = entries.get(name.identifier());
    return Scope.duplicate(name, first == null ? name : first.name());
  }

  /** Keeps quiet about words that text with a syntax error may have declared. */
  public void excuse(Unreadable text) {
    text.words().forEach(word -> excused.putIfAbsent(word, text.span().start()));
  }

  public @Nullable Binding find(Identifier name, int usedAt) {
    Entry entry = entries.get(name);
    return entry != null && entry.name().start() <= usedAt ? entry.binding() : null;
  }

  boolean isExcused(Identifier name, int usedAt) {
    return excused.getOrDefault(name, Integer.MAX_VALUE) <= usedAt;
  }

  Stream<String> namesAt(int usedAt) {
    return entries.entrySet().stream()
        .filter(entry -> entry.getValue().name().start() <= usedAt)
        .map(entry -> entry.getKey().text());
  }
}
