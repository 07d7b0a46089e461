package dev.ptxport.translator.api;

import java.util.List;

/** The intermediate representation after one stage; no functions if the source has errors. */
public record Inspection(List<FunctionView> functions, List<Diagnostic> diagnostics) {

  /** A function's text form, and its blocks with the entry first. */
  public record FunctionView(String name, String text, List<BlockView> blocks) {}

  public record BlockView(String label, List<String> instructions, List<String> successors) {}
}
