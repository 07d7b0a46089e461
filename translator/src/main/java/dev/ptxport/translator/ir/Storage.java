package dev.ptxport.translator.ir;

import java.util.List;

/** A variable in the module's data block or in shared memory. */
public final class Storage {
  public enum Space {
    CONSTANT,
    GLOBAL,
    SHARED
  }

  /**
   * Part of an address in an initial value: {@code bytes} bytes of {@code target + addend}, from
   * its byte {@code firstByte} on, go to {@code offset}.
   */
  public record Relocation(long offset, Symbol target, long addend, int firstByte, int bytes) {}

  private final String name;
  private final Space space;
  private final Symbol offset;
  private long size;
  private int alignment;
  private byte[] initialBytes = {};
  private List<Relocation> relocations = List.of();

  public Storage(String name, Space space) {
    this.name = name;
    this.space = space;
    this.offset = new Symbol(name, this);
  }

  /** Shared memory for the translator's own use, aligned for any integer. */
  public static Storage shared(String name, int bytes) {
    var storage = new Storage(name, Space.SHARED);
    storage.define(bytes, Math.min(bytes, Long.BYTES), new byte[0], List.of());
    return storage;
  }

  /** Bytes past {@code initialBytes} start as zero. */
  public void define(long size, int alignment, byte[] initialBytes, List<Relocation> relocations) {
    this.size = size;
    this.alignment = alignment;
    this.initialBytes = initialBytes;
    this.relocations = relocations;
  }

  public boolean isDefined() {
    return alignment > 0;
  }

  public String name() {
    return name;
  }

  public Space space() {
    return space;
  }

  public Symbol offset() {
    return offset;
  }

  public long size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  public byte[] initialBytes() {
    return initialBytes;
  }

  public List<Relocation> relocations() {
    return relocations;
  }
}
