package dev.ptxport.translator.drivers;

/** What is known of how a device runs a kernel's threads. */
enum Lanes {
  /** They may run one after another. */
  UNKNOWN,
  /** Neighbours in x are the lanes of a vector. */
  VECTOR,
  /** And each warp is a sub-group, whose operations work in any control flow. */
  WARP
}
