package dev.ptxport.containers;

import java.util.ArrayList;
import java.util.List;

/**
 * One fat binary: the images that nvcc made of one translation unit.
 *
 * <p>Its header holds the magic number, a version in 2 bytes, the header's size in 2 and the size
 * of the images in 8. The images follow one another.
 */
record Fatbin(List<Image> images) {
  static final String MAGIC = "\120\355\125\272";

  private static final int HEADER_BYTES = 16;

  /** Reads fat binaries that a linker has laid end to end, with zeros for alignment. */
  static List<Fatbin> readAll(Bytes section) throws ContainerException {
    var fatbins = new ArrayList<Fatbin>();
    long at = 0;
    while (at < section.size()) {
      if (section.u8(at) == 0) {
        at++;
        continue;
      }
      if (!section.matches(at, MAGIC) || section.u16(at + 6) < HEADER_BYTES) {
        throw ContainerException.damaged("a fat binary has no valid header");
      }
      long start = at + section.u16(at + 6);
      Bytes body = section.slice(start, section.u64(at + 8));
      if (body.size() > 0) {
        fatbins.add(read(body));
      }
      at = start + body.size();
    }
    return fatbins;
  }

  private static Fatbin read(Bytes body) throws ContainerException {
    var images = new ArrayList<Image>();
    for (long at = 0; at < body.size(); at += images.getLast().storedBytes()) {
      images.add(Image.read(body.from(at)));
    }
    return new Fatbin(images);
  }

  List<Image> ptx() {
    return images.stream().filter(Image::isPtx).toList();
  }

  /** False for the empty stub that nvcc adds to everything it links. */
  boolean holdsCode() throws ContainerException {
    for (Image image : images) {
      if (image.holdsCode()) {
        return true;
      }
    }
    return false;
  }
}
