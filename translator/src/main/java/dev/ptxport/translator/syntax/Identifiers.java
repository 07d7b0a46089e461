package dev.ptxport.translator.syntax;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Makes identifiers straight from the source's bytes, with one object for each stem. */
final class Identifiers {
  private static final int LONGEST_NUMBER = 10;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Unknown to the input's author, who therefore cannot make words collide. */
  private static final long MULTIPLIER = ThreadLocalRandom.current().nextLong() | 1;

  private @Nullable Identifier[] table = new Identifier[256];

  /**
   * A short word's own bytes, which settle a look-up alone; for a long one, a hash with the top bit
   * set.
   */
  private long[] keys = new long[256];

  private int size;

  Identifier intern(String text) {
    return intern(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
  }

  /** A name, which unlike an opcode may be a stem with a number. */
  Identifier name(byte[] bytes, int start, int end) {
    int digits = end;
    long number = 0;
    for (long scale = 1; bytes[digits - 1] >= '0' && bytes[digits - 1] <= '9'; scale *= 10) {
      number += scale * (bytes[--digits] - '0');
    }
    if (digits == end || end - digits > LONGEST_NUMBER || number > Integer.MAX_VALUE) {
      return intern(bytes, start, end);
    }
    Identifier stem = intern(bytes, start, digits);
    return stem.isDotted() ? intern(bytes, start, end) : stem.numbered((int) number, end - digits);
  }

  Identifier name(String text) {
    return name(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
  }

  Identifier intern(byte[] bytes, int start, int end) {
    long key = chunk(bytes, start, end);
    for (int at = start + Long.BYTES; at < end; at += Long.BYTES) {
      key = (Long.rotateLeft(key * MULTIPLIER, 29) + chunk(bytes, at, end)) | Long.MIN_VALUE;
    }
    for (int at = home(key); keys[at] != 0; at = (at + 1) & (keys.length - 1)) {
      if (keys[at] == key
          && (key > 0 || spells(requireNonNull(table[at]).text(), bytes, start, end))) {
        return requireNonNull(table[at]);
      }
    }
    return create(bytes, start, end, key);
  }

  /** Up to eight bytes. A word has no NUL and no byte above 127. */
  private static long chunk(byte[] bytes, int start, int end) {
    long eight =
        start + Long.BYTES <= bytes.length
            ? (long) WORDS.get(bytes, start)
            : (long) WORDS.get(Arrays.copyOfRange(bytes, start, start + Long.BYTES), 0);
    return end - start >= Long.BYTES ? eight : eight & ((1L << (8 * (end - start))) - 1);
  }

  private int home(long key) {
    return mix(key) & (keys.length - 1);
  }

  private static int mix(long key) {
    long mixed = key * MULTIPLIER;
    return (int) (((mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
  }

  private static boolean spells(String text, byte[] bytes, int start, int end) {
    if (text.length() != end - start) {
      return false;
    }
    for (int i = start; i < end; i++) {
      if (text.charAt(i - start) != bytes[i]) {
        return false;
      }
    }
    return true;
  }

  private Identifier create(byte[] bytes, int start, int end, long key) {
    var text = new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    int dot = text.indexOf('.');
    var created = new Identifier(text, mix(key), dot > 0 ? name(bytes, start, start + dot) : null);

    if (++size * 2 > keys.length) {
      grow();
    }
    insert(created, key);
    return created;
  }

  private void grow() {
    @Nullable Identifier[] oldTable = table;
    long[] oldKeys = keys;
    table = new Identifier[oldTable.length * 2];
    keys = new long[table.length];
    for (int i = 0; i < oldTable.length; i++) {
      Identifier known = oldTable[i];
      if (known != null) {
        insert(known, oldKeys[i]);
      }
    }
  }

  private void insert(Identifier identifier, long key) {
    int at = home(key);
    while (keys[at] != 0) {
      at = (at + 1) & (keys.length - 1);
    }
    table[at] = identifier;
    keys[at] = key;
  }
}
