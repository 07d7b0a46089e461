package dev.ptxport.containers;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The best PTX of one compiled source file. It stays compressed until {@link #ptx} is called. */
public final class TranslationUnit {
  /**
   * The newest architecture wins, as with NVIDIA's driver. Code for one chip or family comes last,
   * since it is built to use that hardware's own instructions.
   */
  private static final Comparator<Image> PREFERENCE =
      Comparator.comparing(Image::isForwardCompatible).thenComparingLong(Image::number);

  private static final Pattern ARCHITECTURE = Pattern.compile("(?:sm_|compute_)?(\\d{2,3})");

  private final int number;
  private final List<Image> images;
  private final Image best;

  TranslationUnit(int number, List<Image> images) {
    this(number, images, Collections.max(images, PREFERENCE));
  }

  private TranslationUnit(int number, List<Image> images, Image best) {
    this.number = number;
    this.images = images;
    this.best = best;
  }

  /** The unit's place among those of its file that have PTX, from 1. */
  public int number() {
    return number;
  }

  /** What the chosen PTX targets, such as {@code sm_80}. */
  public String architecture() {
    return best.architecture();
  }

  /** Every architecture that the unit has PTX for. */
  public List<String> architectures() {
    return images.stream().map(Image::architecture).distinct().toList();
  }

  /** The most bytes that {@link #ptx} returns, as the file states it. */
  public long size() {
    return best.size();
  }

  /**
   * What {@link #upTo} takes for {@code sm_80}, {@code compute_80} or {@code 80}, if it is such.
   */
  public static Optional<Integer> architectureNumber(String name) {
    Matcher parts = ARCHITECTURE.matcher(name);
    return parts.matches() ? Optional.of(Integer.valueOf(parts.group(1))) : Optional.empty();
  }

  /** This unit with the PTX that a GPU of architecture {@code sm_<newest>} would be given. */
  public TranslationUnit upTo(int newest) throws ContainerException {
    Optional<Image> fitting =
        images.stream().filter(image -> image.number() <= newest).max(PREFERENCE);
    if (fitting.isEmpty()) {
      throw new ContainerException(
          ContainerException.Reason.NO_PTX,
          "there is no PTX for sm_%d or older, only for %s"
              .formatted(newest, String.join(", ", architectures())));
    }
    return new TranslationUnit(number, images, fitting.get());
  }

  /**
   * The PTX, without the NULs that pad it. A larger image than {@code maxBytes} is not unpacked.
   */
  public byte[] ptx(int maxBytes) throws ContainerException {
    byte[] padded = best.decode(maxBytes);
    int length = padded.length;
    while (length > 0 && padded[length - 1] == 0) {
      length--;
    }
    return Arrays.copyOf(padded, length);
  }
}
