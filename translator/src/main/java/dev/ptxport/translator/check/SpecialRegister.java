package dev.ptxport.translator.check;

import dev.ptxport.translator.syntax.PtxType;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The registers that PTX predefines. */
public enum SpecialRegister {
  TID(true),
  NTID(true),
  CTAID(true),
  NCTAID(true),
  CLUSTERID(true),
  NCLUSTERID(true),
  CLUSTER_CTAID(true),
  CLUSTER_NCTAID(true),
  CLUSTER_CTARANK(PtxType.U32),
  CLUSTER_NCTARANK(PtxType.U32),
  IS_EXPLICIT_CLUSTER(PtxType.PRED),
  LANEID(PtxType.U32),
  WARPID(PtxType.U32),
  NWARPID(PtxType.U32),
  SMID(PtxType.U32),
  NSMID(PtxType.U32),
  GRIDID(PtxType.U64),
  LANEMASK_EQ(PtxType.U32),
  LANEMASK_LE(PtxType.U32),
  LANEMASK_LT(PtxType.U32),
  LANEMASK_GE(PtxType.U32),
  LANEMASK_GT(PtxType.U32),
  CLOCK(PtxType.U32),
  CLOCK_HI(PtxType.U32),
  CLOCK64(PtxType.U64),
  GLOBALTIMER(PtxType.U64),
  GLOBALTIMER_LO(PtxType.U32),
  GLOBALTIMER_HI(PtxType.U32),
  TOTAL_SMEM_SIZE(PtxType.U32),
  AGGR_SMEM_SIZE(PtxType.U32),
  DYNAMIC_SMEM_SIZE(PtxType.U32),
  RESERVED_SMEM_OFFSET_BEGIN(PtxType.B32),
  RESERVED_SMEM_OFFSET_END(PtxType.B32),
  RESERVED_SMEM_OFFSET_CAP(PtxType.B32),
  RESERVED_SMEM_OFFSET_0(PtxType.B32),
  RESERVED_SMEM_OFFSET_1(PtxType.B32),
  CURRENT_GRAPH_EXEC(PtxType.U64),
  ENVREG(PtxType.B32),
  PM(PtxType.U32),
  PM_64(PtxType.U64);

  private static final Map<String, SpecialRegister> BY_NAME = new HashMap<>();

  static {
    for (SpecialRegister register : values()) {
      switch (register) {
        case ENVREG -> IntStream.range(0, 32).forEach(i -> BY_NAME.put("%envreg" + i, register));
        case PM -> IntStream.range(0, 8).forEach(i -> BY_NAME.put("%pm" + i, register));
        case PM_64 -> IntStream.range(0, 8).forEach(i -> BY_NAME.put("%pm" + i + "_64", register));
        default -> BY_NAME.put(register.toString(), register);
      }
    }
  }

  private final PtxType type;
  private final boolean vector;

  SpecialRegister(PtxType type) {
    this.type = type;
    this.vector = false;
  }

  SpecialRegister(boolean vector) {
    this.type = PtxType.U32;
    this.vector = vector;
  }

  static @Nullable SpecialRegister named(String name) {
    return BY_NAME.get(name);
  }

  static Set<String> names() {
    return BY_NAME.keySet();
  }

  public PtxType type() {
    return type;
  }

  boolean isVector() {
    return vector;
  }

  /** Old code reads some registers at the width that they had on the first devices. */
  boolean canBeReadAs(int bits) {
    return bits == type.bits() || (bits >= 16 && bits < type.bits() && (vector || this == GRIDID));
  }

  @Override
  public String toString() {
    return "%" + name().toLowerCase(Locale.ROOT);
  }
}
