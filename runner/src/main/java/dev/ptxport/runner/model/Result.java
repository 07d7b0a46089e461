package dev.ptxport.runner.model;

import dev.ptxport.translator.api.Profile;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of an execution.
 *
 * @param message why it did not succeed
 * @param profile the profile of the translation that ran, if one did
 * @param kernelNanos the device's time for each launch that ran
 * @param stdoutTruncated whether the kernels printed more than {@code stdout} holds
 */
public record Result(
    Status status,
    @Nullable String message,
    @Nullable Profile profile,
    Map<String, Buffer> buffers,
    List<Long> kernelNanos,
    String stdout,
    boolean stdoutTruncated) {

  /** An execution that has left nothing but its status. */
  public static Result of(Status status, @Nullable String message) {
    return new Result(status, message, null, Map.of(), List.of(), "", false);
  }

  public byte[] bytes(String buffer) {
    return Names.find(buffers, "buffer", buffer).contents();
  }
}
