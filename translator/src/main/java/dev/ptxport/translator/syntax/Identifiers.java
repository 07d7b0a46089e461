package dev.ptxport.translator.syntax;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Interns words straight from the source's bytes, so that a repeat allocates nothing. */
final class Identifiers {
  private static final int LONGEST_NUMBER = 10;

  /** Unknown to the input's author, who therefore cannot make words collide. */
  private static final long MULTIPLIER =
      java.util.concurrent.ThreadLocalRandom.current().nextLong() | 1;

  private @Nullable Identifier[] table = new Identifier[256];
  private int[] hashes = new int[256];
  private int size;

  Identifier intern(String text) {
    return intern(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
  }

  Identifier intern(byte[] bytes, int start, int end) {
    long mixed = 0;
    for (int i = start; i < end; i++) {
      mixed = (Long.rotateLeft(mixed, 5) ^ bytes[i]) * MULTIPLIER;
    }
    int hash = (int) (mixed >>> 32);
    int mask = table.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      Identifier known = table[at];
      if (known == null) {
        return create(bytes, start, end, hash);
      }
      if (hashes[at] == hash && spells(known.text(), bytes, start, end)) {
        return known;
      }
    }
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

  private Identifier create(byte[] bytes, int start, int end, int hash) {
    var text = new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
    int dot = text.indexOf('.');
    int digits = text.length();
    while (Character.isDigit(text.charAt(digits - 1))) {
      digits--;
    }
    Identifier stem = null;
    int number = -1;
    if (dot > 0) {
      stem = intern(bytes, start, start + dot);
    } else if (digits < text.length() && text.length() - digits <= LONGEST_NUMBER) {
      stem = intern(bytes, start, start + digits);
      number = (int) Math.min(Long.parseLong(text, digits, text.length(), 10), Integer.MAX_VALUE);
    }
    var created = new Identifier(text, size++, stem, number);
    if (size * 2 > table.length) {
      grow();
    }
    insert(created, hash);
    return created;
  }

  private void grow() {
    @Nullable Identifier[] oldTable = table;
    int[] oldHashes = hashes;
    table = new Identifier[oldTable.length * 4];
    hashes = new int[table.length];
    for (int i = 0; i < oldTable.length; i++) {
      Identifier known = oldTable[i];
      if (known != null) {
        insert(known, oldHashes[i]);
      }
    }
  }

  private void insert(Identifier identifier, int hash) {
    int at = hash & (table.length - 1);
    while (table[at] != null) {
      at = (at + 1) & (table.length - 1);
    }
    table[at] = identifier;
    hashes[at] = hash;
  }
}
