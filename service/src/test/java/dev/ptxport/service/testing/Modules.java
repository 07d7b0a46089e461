package dev.ptxport.service.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * PTX for tests of the service, which care for a module's size and identity but not its meaning.
 */
public final class Modules {
  public static final String HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n";

  /** Its one error is on line 6. */
  public static final String BROKEN =
      HEADER + ".visible .entry broken()\n{\n  mov.u32 %secret_register, 1;\n  ret;\n}\n";

  /** Valid PTX with one instruction, {@code wgmma}, that cannot be translated. */
  public static final String UNSUPPORTED =
      ".version 8.0\n.target sm_90a\n.entry k() {\n  wgmma.fence.sync.aligned;\n  ret;\n}\n";

  private static final AtomicInteger COUNTER = new AtomicInteger();

  private Modules() {}

  /** A small module that no cache holds yet. */
  public static String fresh() {
    return fresh(1);
  }

  /** A module of about 300 bytes a kernel that no cache holds yet. */
  public static String fresh(int kernels) {
    int serial = COUNTER.incrementAndGet();
    var module = new StringBuilder(HEADER);
    for (int i = 0; i < kernels; i++) {
      module.append(kernel("fill_" + serial + "_" + i, i));
    }
    return module.toString();
  }

  /** A kernel with one pointer parameter that stores {@code out[tid] = tid + offset}. */
  public static String kernel(String name, int offset) {
    return """
    .visible .entry %s(.param .u64 out)
    {
      .reg .b32 %%r<3>;
      .reg .b64 %%rd<4>;
      ld.param.u64 %%rd1, [out];
      mov.u32 %%r1, %%tid.x;
      add.s32 %%r2, %%r1, %d;
      mul.wide.u32 %%rd2, %%r1, 4;
      add.s64 %%rd3, %%rd1, %%rd2;
      st.global.u32 [%%rd3], %%r2;
      ret;
    }
    """
        .formatted(name, offset);
  }

  /** What the service must answer: the translator's own output. */
  public static byte[] spirvOf(String source) {
    var translation = new Translator().translate(source.getBytes(UTF_8), Options.DEFAULT);
    return ((Translation.Success) translation).spirv();
  }
}
