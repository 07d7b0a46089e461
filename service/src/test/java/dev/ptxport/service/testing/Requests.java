package dev.ptxport.service.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.runner.model.ElementType;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Execution requests for tests. Each kernel takes the address of two 32-bit words. */
public final class Requests {
  private static final String MODULE =
      """
      .version 8.0
      .target sm_70
      .address_size 64
      .entry increment(.param .u64 words) {
        .reg .u32 %r;
        .reg .u64 %rd;
        ld.param.u64 %rd, [words];
        ld.global.u32 %r, [%rd];
        add.u32 %r, %r, 1;
        st.global.u32 [%rd], %r;
        ret;
      }
      .entry spin(.param .u64 words) {
        .reg .u32 %r;
        .reg .u64 %rd;
        .reg .pred %p;
        ld.param.u64 %rd, [words];
      again:
        ld.volatile.global.u32 %r, [%rd+4];
        setp.eq.u32 %p, %r, 0;
        @%p bra again;
        ret;
      }
      .entry crash(.param .u64 words) {
        .reg .u64 %rd;
        ld.param.u64 %rd, [words];
        ld.global.u64 %rd, [%rd];
        st.global.u8 [%rd], 1;
        ret;
      }
      .entry stop(.param .u64 words) {
        trap;
      }
      """;

  private Requests() {}

  /** One thread of {@code kernel}, on words that start as 41 and 0. The caller may change it. */
  public static Map<String, Object> of(String kernel) {
    var launch =
        Map.of(
            "kernel",
            kernel,
            "grid",
            List.of(1),
            "block",
            List.of(1),
            "args",
            List.of(Map.of("buffer", "words")));
    return new HashMap<>(
        Map.of(
            "source", MODULE,
            "buffers", Map.of("words", Map.of("type", "u32", "values", List.of(41, 0))),
            "launches", List.of(launch)));
  }

  public static Map<String, Object> of(String kernel, String field, Object value) {
    Map<String, Object> request = of(kernel);
    request.put(field, value);
    return request;
  }

  /** Sends a request without waiting, and returns the place to poll. */
  public static String start(Api api, Map<String, Object> request) {
    Reply reply = api.with("Prefer", "respond-async").postJson("/executions", request);
    assertThat(reply.status()).as(reply.text()).isEqualTo(202);
    return reply.header("Location");
  }

  /** Waits for an execution's end. */
  public static Reply ending(Api api, String location) {
    return api.with("Prefer", "wait=110").get(location);
  }

  public static void awaitRunning(Api api, String location) {
    org.awaitility.Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .until(() -> status(api.get(location)), "running"::equals);
  }

  public static String status(Reply reply) {
    return reply.json().path("status").asString();
  }

  /** Checks the result of the kernel {@code increment}. */
  public static void assertIncremented(Reply reply) {
    assertThat(status(reply)).as(reply.text()).isEqualTo("succeeded");
    assertThat(reply.json().at("/buffers/words/base64").binaryValue())
        .isEqualTo(ElementType.U32.toBytes(42, 0));
  }
}
