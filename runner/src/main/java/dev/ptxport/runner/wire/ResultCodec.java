package dev.ptxport.runner.wire;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.translator.api.Profile;
import java.util.LinkedHashMap;
import java.util.Map;

/** A result's binary form. */
public final class ResultCodec {
  private ResultCodec() {}

  public static byte[] encode(Result result) {
    var out = new WireWriter();
    out.string(result.status());
    out.<String>optional(result.message(), out::string);
    out.<Profile>optional(result.profile(), out::string);
    out.list(
        result.buffers().entrySet(),
        buffer -> {
          out.string(buffer.getKey());
          out.string(buffer.getValue().type());
          out.bytes(buffer.getValue().contents());
        });
    out.list(result.kernelNanos(), out::number);
    out.string(result.stdout());
    out.flag(result.stdoutTruncated());
    return out.toBytes();
  }

  public static Result decode(byte[] message) {
    return WireReader.read(
        message,
        in ->
            new Result(
                in.constant(Status.class),
                in.optional(in::string),
                in.optional(() -> in.constant(Profile.class)),
                readBuffers(in),
                in.list(in::number),
                in.string(),
                in.flag()));
  }

  private static Map<String, Buffer> readBuffers(WireReader in) {
    var buffers = new LinkedHashMap<String, Buffer>();
    in.list(() -> Map.entry(in.string(), Buffer.of(in.constant(ElementType.class), in.bytes())))
        .forEach(buffer -> buffers.put(buffer.getKey(), buffer.getValue()));
    return buffers;
  }
}
