package dev.ptxport.translator.ir;

/** OpenCL's work-item functions, which only an entry point reads. */
public enum BuiltIn {
  LOCAL_ID,
  LOCAL_SIZE,
  GROUP_ID,
  GROUP_COUNT
}
