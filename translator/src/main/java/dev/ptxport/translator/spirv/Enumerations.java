package dev.ptxport.translator.spirv;

import dev.ptxport.translator.ir.BuiltIn;
import dev.ptxport.translator.ir.Ordering;
import dev.ptxport.translator.ir.Rounding;

/** The values in use of SPIR-V's enumerations, and their names. */
final class Enumerations {
  static final int PHYSICAL_64 = 2;
  static final int OPENCL_MEMORY = 2;
  static final int OPENCL_C = 3;
  static final int OPENCL_C_3_0 = 300_000;
  static final int KERNEL_MODEL = 6;
  static final int VEC_TYPE_HINT = 30;
  static final int FOUR_FLOATS = 4 << 16 | 5;
  static final int CONTRACTION_OFF = 31;
  static final int SUBGROUP_SIZE = 35;

  static final int UNIFORM_CONSTANT = 0;
  static final int INPUT = 1;
  static final int WORKGROUP = 4;
  static final int CROSS_WORKGROUP = 5;
  static final int FUNCTION = 7;
  static final int GENERIC = 8;

  static final int DONT_INLINE = 2;
  static final int REDUCE = 0;
  static final int VOLATILE = 1;
  static final int ALIGNED = 2;

  static final int BUILT_IN = 11;
  static final int CONSTANT = 22;

  static final int FUNC_PARAM_ATTR = 38;
  static final int FP_ROUNDING_MODE = 39;
  static final int LINKAGE_ATTRIBUTES = 41;
  static final int ALIGNMENT = 44;
  static final int BY_VAL = 2;
  static final int EXPORT = 0;

  static final int CROSS_DEVICE_SCOPE = 0;
  static final int DEVICE_SCOPE = 1;
  static final int WORKGROUP_SCOPE = 2;
  static final int SUBGROUP_SCOPE = 3;

  enum Capability {
    ADDRESSES(4, "Addresses"),
    LINKAGE(5, "Linkage"),
    KERNEL(6, "Kernel"),
    FLOAT64(10, "Float64"),
    INT64(11, "Int64"),
    INT64_ATOMICS(12, "Int64Atomics"),
    INT16(22, "Int16"),
    GENERIC_POINTER(38, "GenericPointer"),
    INT8(39, "Int8"),
    SUBGROUP_DISPATCH(58, "SubgroupDispatch"),
    GROUP_NON_UNIFORM_ARITHMETIC(63, "GroupNonUniformArithmetic"),
    GROUP_NON_UNIFORM_BALLOT(64, "GroupNonUniformBallot"),
    GROUP_NON_UNIFORM_SHUFFLE(65, "GroupNonUniformShuffle");

    final int code;
    final String title;

    Capability(int code, String title) {
      this.code = code;
      this.title = title;
    }
  }

  /** The instructions of {@code OpenCL.std}, named as there. */
  enum Extended {
    CEIL(12),
    COS(14),
    EXP2(20),
    FABS(23),
    FLOOR(25),
    FMA(26),
    FMAX(27),
    FMIN(28),
    LOG2(38),
    RINT(53),
    RSQRT(56),
    SIN(57),
    SQRT(61),
    TANH(63),
    TRUNC(66),
    CLZ(151),
    S_MUL_HI(160),
    ROTATE(161),
    U_MUL_HI(203);

    final int code;

    Extended(int code) {
      this.code = code;
    }
  }

  static int codeOf(BuiltIn builtIn) {
    return switch (builtIn) {
      case GROUP_COUNT -> 24;
      case LOCAL_SIZE -> 25;
      case GROUP_ID -> 26;
      case LOCAL_ID -> 27;

      case SUBGROUP_LANE -> 41;
    };
  }

  static int codeOf(Rounding rounding) {
    return switch (rounding) {
      case NEAREST_EVEN -> 0;
      case TOWARD_ZERO -> 1;
      case UP -> 2;
      case DOWN -> 3;
    };
  }

  static int codeOf(Ordering.Scope scope) {
    return switch (scope) {
      case BLOCK -> WORKGROUP_SCOPE;
      case DEVICE -> DEVICE_SCOPE;
      case SYSTEM -> CROSS_DEVICE_SCOPE;
    };
  }

  /** Any ordering covers both work-group and global memory, as PTX's do. */
  static int codeOf(Ordering.Semantics semantics) {
    int bothMemories = 0x300;
    return switch (semantics) {
      case RELAXED -> 0;
      case ACQUIRE -> bothMemories | 0x2;
      case RELEASE -> bothMemories | 0x4;
      case ACQUIRE_RELEASE -> bothMemories | 0x8;
      case SEQUENTIAL -> bothMemories | 0x10;
    };
  }

  private Enumerations() {}
}
