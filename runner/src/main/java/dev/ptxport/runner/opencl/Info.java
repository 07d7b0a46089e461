package dev.ptxport.runner.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.model.ElementType;
import java.util.Arrays;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** One of OpenCL's {@code clGet...Info} functions, bound to its object. */
@FunctionalInterface
interface Info {
  void get(int parameter, long size, @Nullable Pointer value, long @Nullable [] sizeOut);

  default byte[] bytes(int parameter) {
    long[] size = new long[1];
    get(parameter, 0, null, size);
    byte[] value = new byte[Math.toIntExact(size[0])];
    if (value.length > 0) {
      get(parameter, value.length, Pointer.to(value), null);
    }
    return value;
  }

  default String string(int parameter) {
    return new String(bytes(parameter), UTF_8).replace("\0", "").strip();
  }

  default long number(int parameter) {
    return ElementType.U64.read(Arrays.copyOf(bytes(parameter), Long.BYTES), 0);
  }
}
