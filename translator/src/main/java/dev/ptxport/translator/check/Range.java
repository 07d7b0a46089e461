package dev.ptxport.translator.check;

import dev.ptxport.translator.support.LongIntMap;
import dev.ptxport.translator.syntax.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * {@code stem<count>}. Its members come into being as they are used, so its count costs nothing.
 */
final class Range {
  private static final int PAGE = 32;

  final Operand.Name stem;
  final int count;

  /** That of the block that declares it. */
  final int depth;

  final @Nullable Range shadowed;
  private final Supplier<Binding> factory;
  private final List<@Nullable Binding[]> pages = new ArrayList<>();

  /** For each page in use, its place in {@link #pages}, counted from 1. */
  private final LongIntMap places = new LongIntMap();

  Range(
      Operand.Name stem,
      int count,
      Supplier<Binding> factory,
      int depth,
      @Nullable Range shadowed) {
    this.stem = stem;
    this.count = count;
    this.factory = factory;
    this.depth = depth;
    this.shadowed = shadowed;
  }

  Binding member(int number) {
    int place = places.find(number / PAGE);
    if (place == 0) {
      pages.add(new Binding[Math.min(count, PAGE)]);
      place = pages.size();
      places.add(number / PAGE, place);
    }
    @Nullable Binding[] page = pages.get(place - 1);
    Binding member = page[number % PAGE];
    if (member == null) {
      member = factory.get();
      page[number % PAGE] = member;
    }
    return member;
  }
}
