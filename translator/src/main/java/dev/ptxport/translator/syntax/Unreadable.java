package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.util.Set;

/** Text that was skipped after a syntax error. It may have declared any of {@code words}. */
public record Unreadable(Set<Identifier> words, Span span) implements Item, Statement {}
