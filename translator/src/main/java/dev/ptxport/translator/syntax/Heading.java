package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.util.List;

/** All of a function or prototype but its body. */
public record Heading(
    Operand.Name name,
    List<Declaration> results,
    List<Declaration> parameters,
    List<Directive> directives) {

  /** Such as {@code .maxntid 256, 1, 1}. */
  public record Directive(String name, List<Long> numbers, Span span) {}
}
