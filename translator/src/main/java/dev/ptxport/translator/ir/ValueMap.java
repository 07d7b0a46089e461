package dev.ptxport.translator.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map from instructions, in the order of insertion, that finds each through its {@code mark}.
 * That costs a fraction of hashing its identity. An entry lasts until something else writes that
 * mark, as another such map does, and a builder that keeps the instruction.
 */
public final class ValueMap<T> {
  private final List<Value> keys = new ArrayList<>();
  private final List<T> values = new ArrayList<>();

  public @Nullable T get(Value key) {
    return containsKey(key) ? values.get(key.mark) : null;
  }

  public boolean containsKey(Value key) {
    return key.mark >= 0 && key.mark < keys.size() && keys.get(key.mark) == key;
  }

  /** {@code instruction} must not be a key yet. */
  public void add(Value instruction, T value) {
    instruction.mark = keys.size();
    keys.add(instruction);
    values.add(value);
  }

  public List<T> values() {
    return values;
  }
}
