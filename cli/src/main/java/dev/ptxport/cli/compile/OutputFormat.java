package dev.ptxport.cli.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.service.json.TranslationJson;
import dev.ptxport.translator.Translator;
import dev.ptxport.translator.api.Translation;

/** What is written for each module. */
enum OutputFormat {
  BINARY(".spv"),
  ASSEMBLY(".spvasm"),
  /** Not plain {@code .json}, which is the name of the case beside a module. */
  REFLECTION(".reflection.json");

  private final String extension;

  OutputFormat(String extension) {
    this.extension = extension;
  }

  String extension() {
    return extension;
  }

  byte[] render(Translation.Success success) {
    return switch (this) {
      case BINARY -> success.spirv();
      case ASSEMBLY -> Translator.disassemble(success.spirv()).getBytes(UTF_8);
      case REFLECTION -> {
        var writer = TranslationJson.MAPPER.writerWithDefaultPrettyPrinter();
        yield (writer.writeValueAsString(success.reflection()) + "\n").getBytes(UTF_8);
      }
    };
  }
}
