package dev.ptxport.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The ways in which people's tools save a text file. None may change what it means. */
enum Saved {
  WITH_CRLF,
  WITH_BYTE_ORDER_MARK,
  WITH_UTF_8_ACCENTS,
  WITH_LATIN_1_ACCENTS,
  WITHOUT_FINAL_NEWLINE,
  BY_NVRTC;

  /** The example saxpy, saved this way under a name with accents and spaces. */
  Path writeModule(Path folder) throws IOException {
    String ptx = Files.readString(Shell.PROJECT.resolve("examples/saxpy.ptx"));
    byte[] bytes =
        switch (this) {
          case WITH_UTF_8_ACCENTS -> ("// Zoë’s café 😀\n" + ptx).getBytes(UTF_8);
          case WITH_LATIN_1_ACCENTS -> ("// Zoë, café\n" + ptx).getBytes(ISO_8859_1);
          case BY_NVRTC -> (ptx + "\0").getBytes(UTF_8);
          case WITH_CRLF, WITH_BYTE_ORDER_MARK, WITHOUT_FINAL_NEWLINE -> asText(ptx);
        };
    return Files.write(folder.resolve(stem() + ".ptx"), bytes);
  }

  /** The case of {@link #writeModule}'s file. JSON is always UTF-8, and has no final NUL. */
  Path writeCase(Path folder) throws IOException {
    String json =
        Files.readString(Shell.PROJECT.resolve("examples/saxpy.json"))
            .replace("saxpy.ptx", stem() + ".ptx");
    return Files.write(folder.resolve(stem() + ".json"), asText(json));
  }

  String stem() {
    return "déjà vu " + name();
  }

  private byte[] asText(String text) {
    String saved =
        switch (this) {
          case WITH_CRLF -> text.replace("\n", "\r\n");
          case WITH_BYTE_ORDER_MARK -> "\uFEFF" + text;
          case WITHOUT_FINAL_NEWLINE -> text.stripTrailing();
          case WITH_UTF_8_ACCENTS, WITH_LATIN_1_ACCENTS, BY_NVRTC -> text;
        };
    return saved.getBytes(UTF_8);
  }
}
