package dev.ptxport.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.translator.api.Options;
import dev.ptxport.translator.api.Translation;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes and translates the modules that tests write in Java. */
public final class Modules {
  public static byte[] module(String declarations) {
    return (".version 8.0\n.target sm_80\n.address_size 64\n" + declarations).getBytes(UTF_8);
  }

  public static String repeat(int times, IntFunction<String> text) {
    return IntStream.range(0, times).mapToObj(text).collect(Collectors.joining());
  }

  /** Fails the calling test unless the module translates. */
  public static Translation.Success translate(byte[] source, Options options) {
    Translation translation = new Translator().translate(source, options);
    assertThat(translation.diagnostics()).isEmpty();
    return (Translation.Success) translation;
  }

  private Modules() {}
}
