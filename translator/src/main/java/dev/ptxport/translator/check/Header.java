package dev.ptxport.translator.check;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.diagnostic.Span;
import dev.ptxport.translator.syntax.Item;
import dev.ptxport.translator.syntax.Operand;
import dev.ptxport.translator.syntax.Unreadable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Checks the directives that open a module, and holds what they say. */
public final class Header {
  /** The newest ISA whose instructions are all known, as major * 10 + minor. */
  private static final int NEWEST_KNOWN = 90;

  private static final Pattern ARCHITECTURE = Pattern.compile("(?:sm|compute)_(\\d{2,3})[af]?");
  private static final List<String> OPTIONS =
      List.of("texmode_unified", "texmode_independent", "debug");

  /**
   * What a function is written for.
   *
   * @param version major * 10 + minor
   * @param architecture 80 for {@code sm_80}
   * @param mapsDoubles whether {@code .f64} instructions are to work in single precision
   */
  public record Target(int version, int architecture, boolean mapsDoubles) {
    boolean isNewerThanKnown() {
      return version > NEWEST_KNOWN;
    }
  }

  private int itemsSeen;
  private boolean sawVersion;
  private boolean sawTarget;
  private boolean mapsDoubles;
  private int version = NEWEST_KNOWN;
  private int architecture = Integer.MAX_VALUE;

  public Target target() {
    return new Target(version, architecture, mapsDoubles);
  }

  /** Takes every item in turn, so that it sees what is missing. */
  public void accept(Item item, Problems problems) {
    if (item instanceof Unreadable) {
      // It may have been a broken header, or have stood before a sound one.
      sawVersion = true;
      sawTarget = true;
      return;
    }
    if (!sawVersion && !(item instanceof Item.Version)) {
      problems.add(
          new Problem(Code.BAD_HEADER, item.span(), "a module must start with `.version`")
              .help("add a line such as `.version 8.0`"));
    } else if (!sawTarget && !(item instanceof Item.Version || item instanceof Item.Target)) {
      problems.add(missingTarget(item.span()));
    }
    sawVersion = true;
    sawTarget |= !(item instanceof Item.Version);
    try {
      switch (item) {
        case Item.Version declared -> version(declared);
        case Item.Target target -> target(target);
        case Item.AddressSize size -> addressSize(size);
        default -> {}
      }
    } catch (Problem problem) {
      problems.add(problem);
    }
    itemsSeen++;
  }

  public void finish(Problems problems) {
    if (!sawTarget) {
      problems.add(missingTarget(Span.of(0, 0)));
    }
  }

  private static Problem missingTarget(Span span) {
    return new Problem(Code.BAD_HEADER, span, "`.target` must follow `.version`")
        .help("add a line such as `.target sm_80`");
  }

  private void version(Item.Version declared) {
    if (itemsSeen > 0) {
      throw new Problem(
              Code.BAD_HEADER,
              declared.span(),
              "`.version` can stand only once, at the start of a module")
          .help("translate each module by itself");
    }
    if (declared.major() < 1 || declared.minor() > 9) {
      throw new Problem(
          Code.BAD_HEADER,
          declared.span(),
          "there is no PTX {}.{}",
          declared.major(),
          declared.minor());
    }
    version = declared.major() * 10 + declared.minor();
  }

  private void target(Item.Target target) {
    for (Operand.Name name : target.names()) {
      Matcher matcher = ARCHITECTURE.matcher(name.toString());
      if (matcher.matches()) {
        architecture = Integer.parseInt(matcher.group(1));
      } else if (name.toString().equals("map_f64_to_f32")) {
        mapsDoubles = true;
      } else if (!OPTIONS.contains(name.toString())) {
        throw new Problem(Code.BAD_HEADER, name, "`{}` is not a target", name)
            .help("targets look like `sm_80`");
      }
    }
  }

  private static void addressSize(Item.AddressSize size) {
    if (size.bits() == 32) {
      throw new Problem(
              Code.UNSUPPORTED_ADDRESS_SIZE, size.span(), "32-bit addressing is not supported")
          .help("compile for a 64-bit host");
    }
    if (size.bits() != 64) {
      throw new Problem(
          Code.BAD_HEADER, size.span(), "`.address_size` takes 32 or 64, found {}", size.bits());
    }
  }
}
