package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Span;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a module is made of. */
public sealed interface Item
    permits Declaration,
        Unreadable,
        Item.Version,
        Item.Target,
        Item.AddressSize,
        Item.Alias,
        Item.Callable {
  Span span();

  record Version(int major, int minor, Span span) implements Item {}

  record Target(List<Operand.Name> names, Span span) implements Item {}

  record AddressSize(long bits, Span span) implements Item {}

  record Alias(Operand.Name name, Operand.Name original) implements Item {
    @Override
    public Span span() {
      return name;
    }
  }

  /** An {@code .entry} or {@code .func}. The receiver owns the body, which a declaration lacks. */
  record Callable(boolean kernel, Linkage linkage, Heading heading, @Nullable Deque<Statement> body)
      implements Item {
    @Override
    public Span span() {
      return heading.name();
    }
  }
}
