package dev.ptxport.service.cache;

import java.util.Locale;

/** Where an artifact may be kept, nearest first. */
public enum Tier {
  MEMORY,
  DISK,
  VALKEY;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
