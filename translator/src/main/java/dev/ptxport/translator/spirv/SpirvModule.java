package dev.ptxport.translator.spirv;

import dev.ptxport.translator.diagnostic.LineMap;
import dev.ptxport.translator.ir.EntryPoint;
import dev.ptxport.translator.ir.Function;
import dev.ptxport.translator.spirv.Enumerations.Capability;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A finished binary, with what it requires. */
@SuppressWarnings("ArrayRecordComponent")
public record SpirvModule(byte[] binary, String version, List<String> capabilities) {
  static final int MAGIC = 0x07230203;
  static final int HEADER_WORDS = 5;

  /** The prefix keeps a function from being taken for one of OpenCL's of the same name. */
  private static final String FUNCTION_PREFIX = "fn.";

  private static final int LONGEST_DEBUG_NAME = 1024;

  /**
   * Writes functions that are in SSA form and use no environment, slots or synchronisation beyond
   * what OpenCL has. Callees come before their callers, and entry points call only {@code
   * functions}.
   *
   * @param lines where to look up the source positions for a line table, if one is wanted
   */
  public static SpirvModule write(
      List<Function> functions, List<EntryPoint> entryPoints, @Nullable LineMap lines) {
    var declarations = new Declarations();
    var entries = new Section(64);
    var modes = new Section(16);
    var debug = new Section(16);
    var code = new Section(1024);
    int file = lines == null ? 0 : declarations.newId();
    if (lines != null) {
      debug.begin(Opcode.STRING).word(file).string("module.ptx").end();
    }
    // Told this, Intel's runtime does atomics on work-group memory without a lock.
    debug.add(Opcode.SOURCE, Enumerations.OPENCL_C, Enumerations.OPENCL_C_3_0);
    Map<Function, Integer> ids = new HashMap<>();
    var writer = new FunctionWriter(declarations, code, ids, lines, file);
    for (Function function : functions) {
      int id = writer.write(function, Map.of());
      String name = function.name();
      if (function.is(Function.Trait.EXPORTED)) {
        declarations.capabilities.add(Capability.LINKAGE);
        declarations
            .annotations
            .begin(Opcode.DECORATE)
            .word(id)
            .word(Enumerations.LINKAGE_ATTRIBUTES)
            .string(name)
            .word(Enumerations.EXPORT)
            .end();
      } else if (name.length() <= LONGEST_DEBUG_NAME) {
        debug.begin(Opcode.NAME).word(id).string(FUNCTION_PREFIX + name).end();
      }
    }
    for (EntryPoint entry : entryPoints) {
      int id = writer.write(entry.function(), entry.aggregates());
      entries
          .begin(Opcode.ENTRY_POINT)
          .word(Enumerations.KERNEL_MODEL)
          .word(id)
          .string(entry.name());
      writer.builtInsRead().forEach(builtIn -> entries.word(declarations.builtIn(builtIn)));
      entries.end();
      modes.add(Opcode.EXECUTION_MODE, id, Enumerations.CONTRACTION_OFF);
      if (entry.solitary()) {
        // Stops Intel from vectorising across work-items, which is slow to build and can crash.
        modes.add(Opcode.EXECUTION_MODE, id, Enumerations.VEC_TYPE_HINT, Enumerations.FOUR_FLOATS);
      }
      if (entry.subgroupSize() != 0) {
        modes.add(Opcode.EXECUTION_MODE, id, Enumerations.SUBGROUP_SIZE, entry.subgroupSize());
        declarations.capabilities.add(Capability.SUBGROUP_DISPATCH);
      }
    }
    if (entryPoints.isEmpty()) {
      declarations.capabilities.add(Capability.LINKAGE);
    }
    int minor = declarations.capabilities.contains(Capability.SUBGROUP_DISPATCH) ? 3 : 0;
    byte[] binary =
        join(
            List.of(
                preamble(declarations, minor),
                entries,
                modes,
                debug,
                declarations.annotations,
                declarations.globals,
                code));
    return new SpirvModule(
        binary,
        "1." + minor,
        declarations.capabilities.stream().map(capability -> capability.title).toList());
  }

  private static Section preamble(Declarations declarations, int minorVersion) {
    var preamble = new Section(64);
    preamble
        .word(MAGIC)
        .word(0x10000 | (minorVersion << 8))
        .word(0)
        .word(declarations.bound())
        .word(0);
    declarations.capabilities.forEach(
        capability -> preamble.add(Opcode.CAPABILITY, capability.code));
    if (declarations.usesExtendedSet()) {
      preamble
          .begin(Opcode.EXT_INST_IMPORT)
          .word(declarations.extendedSet())
          .string("OpenCL.std")
          .end();
    }
    preamble.add(Opcode.MEMORY_MODEL, Enumerations.PHYSICAL_64, Enumerations.OPENCL_MEMORY);
    return preamble;
  }

  private static byte[] join(List<Section> sections) {
    var binary =
        new byte
            [Math.multiplyExact(Integer.BYTES, sections.stream().mapToInt(Section::size).sum())];
    IntBuffer words = ByteBuffer.wrap(binary).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
    sections.forEach(section -> section.copyTo(words));
    return binary;
  }
}
