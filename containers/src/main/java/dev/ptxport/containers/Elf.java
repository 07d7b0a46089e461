package dev.ptxport.containers;

import java.util.ArrayList;
import java.util.List;

/** The section table of a 64-bit little-endian ELF file, as the System V ABI defines it. */
final class Elf {
  static final String MAGIC = "\177ELF";

  private static final int CLASS_64 = 2;
  private static final int LITTLE_ENDIAN = 1;
  private static final int MACHINE_CUDA = 190;
  private static final int SECTION_HEADER_BYTES = 64;
  private static final int EXTENDED_INDEX = 0xffff;
  private static final int NO_BITS = 8;

  private Elf() {}

  /** Whether {@code file} is a cubin: machine code for a GPU, not for the host. */
  static boolean isCubin(Bytes file) throws ContainerException {
    return file.u16(18) == MACHINE_CUDA;
  }

  /** The contents of each section whose NUL-terminated name starts with {@code prefix}. */
  static List<Bytes> sections(Bytes file, String prefix) throws ContainerException {
    if (file.u8(4) != CLASS_64 || file.u8(5) != LITTLE_ENDIAN) {
      throw new ContainerException(
          ContainerException.Reason.MALFORMED, "only 64-bit little-endian ELF files are read");
    }
    long tableOffset = file.u64(40);
    if (tableOffset == 0) {
      throw new ContainerException(
          ContainerException.Reason.MALFORMED,
          "the ELF file has no section table; use it as it was before that was stripped");
    }
    Bytes table = file.from(tableOffset);
    // Numbers that overflow the file header's 16 bits stand in the first section's header.
    long count = file.u16(60) == 0 ? table.u64(32) : file.u16(60);
    long namesIndex = file.u16(62) == EXTENDED_INDEX ? table.u32(40) : file.u16(62);
    Bytes names = contents(file, header(table, namesIndex));

    var found = new ArrayList<Bytes>();
    long foundBytes = 0;
    for (long index = 0; index < count; index++) {
      Bytes header = header(table, index);
      if (header.u32(4) != NO_BITS && names.matches(header.u32(0), prefix)) {
        found.add(contents(file, header));
        foundBytes += found.getLast().size();
      }
    }
    if (foundBytes > file.size()) {
      throw ContainerException.damaged("its ELF sections overlap");
    }
    return found;
  }

  private static Bytes header(Bytes table, long index) throws ContainerException {
    return table.slice(index * SECTION_HEADER_BYTES, SECTION_HEADER_BYTES);
  }

  private static Bytes contents(Bytes file, Bytes header) throws ContainerException {
    return file.slice(header.u64(24), header.u64(32));
  }
}
