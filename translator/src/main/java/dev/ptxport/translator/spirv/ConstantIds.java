package dev.ptxport.translator.spirv;

/** The ids of one type's constants, by their bits. */
final class ConstantIds {
  private long[] keys = new long[16];
  private int[] ids = new int[16];
  private int size;

  /** 0 if there is none yet. */
  int find(long bits) {
    return ids[slotOf(bits)];
  }

  void add(long bits, int id) {
    if (++size * 2 > ids.length) {
      long[] oldKeys = keys;
      int[] oldIds = ids;
      keys = new long[oldKeys.length * 2];
      ids = new int[keys.length];
      for (int i = 0; i < oldIds.length; i++) {
        if (oldIds[i] != 0) {
          put(oldKeys[i], oldIds[i]);
        }
      }
    }
    put(bits, id);
  }

  private void put(long bits, int id) {
    int slot = slotOf(bits);
    keys[slot] = bits;
    ids[slot] = id;
  }

  private int slotOf(long bits) {
    int slot = (int) (((bits ^ (bits >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32) & (ids.length - 1);
    while (ids[slot] != 0 && keys[slot] != bits) {
      slot = (slot + 1) & (ids.length - 1);
    }
    return slot;
  }
}
