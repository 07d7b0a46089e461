package dev.ptxport.translator.instructions;

import dev.ptxport.translator.lower.Routine;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions that CUDA's driver provides to every module. Their pointers are generic. */
final class SystemCalls {
  static final Map<String, Routine> ALL =
      Stream.of(Printing.VPRINTF, Printing.ASSERT_FAIL, Heap.MALLOC, Heap.FREE)
          .collect(Collectors.toUnmodifiableMap(Routine::name, routine -> routine));

  private SystemCalls() {}
}
