package dev.ptxport.translator.api;

import java.util.Locale;

/** What the translator may assume of the device. */
public enum Profile {
  /** Right on every OpenCL 3.0 device with shared virtual memory and generic addresses. */
  PORTABLE,
  /** For devices whose sub-groups are 32 real SIMD lanes. */
  SUBGROUP32;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
