package dev.ptxport.translator.support;

/** A map from {@code long} to {@code int}, whose values are never 0. */
public final class LongIntMap {
  private long[] keys = new long[4];
  private int[] values = new int[4];
  private int size;

  /** 0 if there is none yet. */
  public int find(long key) {
    return values[slotOf(key)];
  }

  /** {@code key} must have no value yet. */
  public void add(long key, int value) {
    if (++size * 2 > values.length) {
      long[] oldKeys = keys;
      int[] oldValues = values;
      keys = new long[oldKeys.length * 2];
      values = new int[keys.length];
      for (int i = 0; i < oldValues.length; i++) {
        if (oldValues[i] != 0) {
          put(oldKeys[i], oldValues[i]);
        }
      }
    }
    put(key, value);
  }

  private void put(long key, int value) {
    int slot = slotOf(key);
    keys[slot] = key;
    values[slot] = value;
  }

  private int slotOf(long key) {
    int slot = (int) (((key ^ (key >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (values.length - 1);
    while (values[slot] != 0 && keys[slot] != key) {
      slot = (slot + 1) & (values.length - 1);
    }
    return slot;
  }
}
