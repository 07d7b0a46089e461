package dev.ptxport.service.json;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ptxport.translator.api.Diagnostic;
import dev.ptxport.translator.api.Kernel;
import dev.ptxport.translator.api.Reflection;
import dev.ptxport.translator.api.Translation;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Diagnostics and reflection as the API shows them: no nulls, and enums by {@code toString}. */
public final class TranslationJson {
  /** Reads and writes any type of {@code dev.ptxport.translator.api}. */
  public static final JsonMapper MAPPER = configure(JsonMapper.builder()).build();

  /** A successful translation without its binary. Also reads a JSON reply of the service. */
  public record Description(
      List<Kernel> kernels,
      List<Reflection.Global> globals,
      Reflection.Requirements requires,
      List<Diagnostic> diagnostics) {

    public static Description of(Translation.Success success) {
      Reflection reflection = success.reflection();
      return new Description(
          reflection.kernels(), reflection.globals(), reflection.requires(), success.diagnostics());
    }

    public Translation.Success with(byte[] spirv) {
      return new Translation.Success(
          spirv, new Reflection(kernels, globals, requires), diagnostics);
    }
  }

  @JsonIgnoreProperties("opcode")
  private interface WithoutOpcode {}

  private TranslationJson() {}

  /** Gives another mapper the same conventions. */
  public static JsonMapper.Builder configure(JsonMapper.Builder builder) {
    return builder
        .changeDefaultPropertyInclusion(
            inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
        .addMixIn(Diagnostic.class, WithoutOpcode.class);
  }
}
