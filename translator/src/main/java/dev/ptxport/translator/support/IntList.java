package dev.ptxport.translator.support;

import java.util.Arrays;

/** A growable array of {@code int}, which also serves as a stack. */
public final class IntList {
  private int[] items;
  private int size;

  public IntList() {
    this(4);
  }

  public IntList(int capacity) {
    items = new int[capacity];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    return items[index];
  }

  public void set(int index, int item) {
    items[index] = item;
  }

  public void add(int item) {
    if (size == items.length) {
      items = Arrays.copyOf(items, size + (size >> 1) + 4);
    }
    items[size++] = item;
  }

  /** Keeps a list free of duplicates, if equal items arrive together. */
  public boolean addUnlessLast(int item) {
    if (size > 0 && items[size - 1] == item) {
      return false;
    }
    add(item);
    return true;
  }

  public int removeLast() {
    return items[--size];
  }

  public void clear() {
    size = 0;
  }
}
