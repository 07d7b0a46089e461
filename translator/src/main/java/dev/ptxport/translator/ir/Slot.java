package dev.ptxport.translator.ir;

/** Memory in a function's frame. Two slots are the same only if they are one object. */
public final class Slot {
  private final String name;
  private final long size;
  private final int alignment;
  private final boolean kernelParameter;
  private final Value offset = Value.leaf(Op.SLOT, Type.I64, 0, this);

  public Slot(String name, long size, int alignment) {
    this(name, size, alignment, false);
  }

  private Slot(String name, long size, int alignment, boolean kernelParameter) {
    this.name = name;
    this.size = size;
    this.alignment = alignment;
    this.kernelParameter = kernelParameter;
  }

  /** A slot like this one that holds a thread's copy of a kernel's parameter. */
  public Slot forKernelParameter() {
    return new Slot(name, size, alignment, true);
  }

  public boolean isKernelParameter() {
    return kernelParameter;
  }

  public long size() {
    return size;
  }

  public int alignment() {
    return alignment;
  }

  /** Its offset in the thread's local memory. */
  public Value offset() {
    return offset;
  }

  public Address address() {
    return Address.local(offset);
  }

  @Override
  public String toString() {
    return name;
  }
}
