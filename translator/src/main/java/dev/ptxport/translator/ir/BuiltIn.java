package dev.ptxport.translator.ir;

/** OpenCL's work-item functions, which only an entry point reads. */
public enum BuiltIn {
  LOCAL_ID,
  LOCAL_SIZE,
  GROUP_ID,
  GROUP_COUNT,

  SUBGROUP_LANE;

  /** Whether it has three dimensions of 64 bits, rather than one of 32. */
  public boolean isVector() {
    return this != SUBGROUP_LANE;
  }
}
