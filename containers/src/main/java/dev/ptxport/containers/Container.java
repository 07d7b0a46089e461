package dev.ptxport.containers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ptxport.containers.ContainerException.Reason;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The device code in a fat binary, or in an ELF object, executable or library.
 *
 * @param units those that have PTX, in the file's order; never empty
 * @param machineCodeUnits how many more have only machine code
 */
public record Container(List<TranslationUnit> units, int machineCodeUnits) {
  /** How many of a file's first bytes {@link #recognizes} looks at. */
  public static final int SIGNATURE_BYTES = 8;

  /** The cure for a unit that has only machine code. */
  public static final String HOW_TO_KEEP_PTX =
      "build with PTX, as in `nvcc -gencode arch=compute_80,code=compute_80`"
          + " or CMake's `CUDA_ARCHITECTURES=80-virtual`";

  /** Whether a file that starts with these bytes is a container. No PTX starts like one. */
  public static boolean recognizes(byte[] start) {
    var text = new String(start, 0, Math.min(start.length, SIGNATURE_BYTES), ISO_8859_1);
    return text.startsWith(Fatbin.MAGIC)
        || text.startsWith(Elf.MAGIC)
        || text.equals(Archive.MAGIC);
  }

  public static Container read(byte[] file) throws ContainerException {
    return read(MemorySegment.ofArray(file));
  }

  /** Reads the headers of {@code file}, which must stay valid while the units are in use. */
  public static Container read(MemorySegment file) throws ContainerException {
    var units = new ArrayList<TranslationUnit>();
    int machineCodeUnits = 0;
    for (Fatbin fatbin : fatbins(new Bytes(file))) {
      List<Image> ptx = fatbin.ptx();
      if (!ptx.isEmpty()) {
        units.add(new TranslationUnit(units.size() + 1, ptx));
      } else if (fatbin.holdsCode()) {
        machineCodeUnits++;
      }
    }
    if (units.isEmpty()) {
      throw new ContainerException(
          Reason.NO_PTX,
          machineCodeUnits > 0
              ? "the file holds only machine code, which cannot be translated; " + HOW_TO_KEEP_PTX
              : "the file holds no CUDA device code");
    }
    return new Container(List.copyOf(units), machineCodeUnits);
  }

  private static List<Fatbin> fatbins(Bytes file) throws ContainerException {
    if (file.matches(0, Elf.MAGIC)) {
      return embeddedIn(file);
    }
    if (!file.matches(0, Archive.MAGIC)) {
      return Fatbin.readAll(file);
    }
    var fatbins = new ArrayList<Fatbin>();
    for (Bytes member : Archive.members(file)) {
      if (member.matches(0, Elf.MAGIC)) {
        fatbins.addAll(embeddedIn(member));
      }
    }
    return fatbins;
  }

  private static List<Fatbin> embeddedIn(Bytes elf) throws ContainerException {
    if (Elf.isCubin(elf)) {
      throw new ContainerException(
          Reason.NO_PTX,
          "this is a cubin, which holds only machine code;"
              + " build with `nvcc -ptx` or `nvcc -fatbin` instead of `-cubin`");
    }
    List<Fatbin> fatbins = inSection(elf, ".nv_fatbin\0");
    List<Fatbin> relocatable = inSection(elf, "__nv_relfatbin\0");
    if (!relocatable.isEmpty() && !fatbins.isEmpty() && fatbins.getFirst().ptx().isEmpty()) {
      // The device linker's output, which repeats the relocatable units as machine code.
      fatbins.removeFirst();
    }
    fatbins.addAll(relocatable);
    return fatbins;
  }

  private static List<Fatbin> inSection(Bytes elf, String name) throws ContainerException {
    var fatbins = new ArrayList<Fatbin>();
    for (Bytes section : Elf.sections(elf, name)) {
      fatbins.addAll(Fatbin.readAll(section));
    }
    return fatbins;
  }
}
