package dev.ptxport.translator.ir;

import java.util.List;

/** The types that a function takes and returns. */
public record Signature(List<Type> parameters, List<Type> results) {
  @Override
  public String toString() {
    return parameters + " -> " + results;
  }
}
