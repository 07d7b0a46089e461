package dev.ptxport.translator.syntax;

import dev.ptxport.translator.diagnostic.Code;
import dev.ptxport.translator.diagnostic.Problem;
import dev.ptxport.translator.diagnostic.Problems;
import dev.ptxport.translator.diagnostic.Span;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The one door to the parser. */
public final class ModuleReader {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final int SNIFFED_BYTES = 1 << 16;
  private static final String HOW_TO_SEND =
      "send the output of `nvcc -ptx`; with curl, use `--data-binary @file.ptx`";
  private static final Pattern PTX_DIRECTIVE =
      Pattern.compile("(?<![\\w)\\]\"])\\.(version|target|entry)\\s+[\\w$%]");
  private static final Pattern CUDA_SOURCE =
      Pattern.compile("__(global|device)__|#\\s*include\\s*[<\"]|<<<");

  /**
   * Hands each module-level item to {@code receiver} as soon as it is read.
   *
   * @return whether the source was read to its end
   */
  public static boolean read(byte[] source, Problems problems, Consumer<Item> receiver) {
    int start = textStart(source);
    int end = source.length;
    // NVRTC counts a C string's terminator as part of the PTX.
    while (end > start && source[end - 1] == 0) {
      end--;
    }
    var tokens = new Tokens(source, start, end);
    Problem foreign =
        tokens.LA(1) == PtxLexer.VERSION ? null : diagnoseForeign(source, tokens.next());
    if (foreign != null) {
      problems.add(foreign);
      return false;
    }
    var parser = new PtxParser(tokens);
    parser.connect(source, problems, receiver);
    try {
      parser.module();
      return true;
    } catch (ParserBase.Abandoned _) {
      return false;
    }
  }

  /** The offset of the first character, after any byte-order mark. */
  public static int textStart(byte[] source) {
    return source.length >= 3 && Arrays.equals(source, 0, 3, BYTE_ORDER_MARK, 0, 3) ? 3 : 0;
  }

  /** Names what the user sent instead of PTX; null if it looks like PTX with a mistake in it. */
  private static @Nullable Problem diagnoseForeign(byte[] source, SourceToken first) {
    String head =
        new String(source, 0, Math.min(source.length, SNIFFED_BYTES), StandardCharsets.ISO_8859_1);
    Span here = Span.of(first.start(), first.start());
    if (first.type() == Token.EOF) {
      return new Problem(
              Code.NOT_PTX,
              here,
              head.contains("/") ? "the input holds nothing but comments" : "the input is empty")
          .help(HOW_TO_SEND);
    }
    if (head.startsWith("\177ELF") || head.startsWith("P\u00edU\u00ba")) {
      return new Problem(
              Code.NOT_PTX, here, "this is a cubin, fatbin or other binary, not PTX text")
          .help("build with `nvcc -ptx`, or extract the PTX with `cuobjdump -ptx`");
    }
    if (head.startsWith("\u00ff\u00fe")
        || head.startsWith("\u00fe\u00ff")
        || head.matches("(?s)\0?([^\0]\0){4}.*")) {
      return new Problem(Code.NOT_PTX, here, "this text is in UTF-16")
          .help("save it as UTF-8 or ASCII");
    }
    if (PTX_DIRECTIVE.matcher(head).find()) {
      return null;
    }
    if (CUDA_SOURCE.matcher(head).find()) {
      return new Problem(Code.NOT_PTX, here, "this is CUDA source, not PTX")
          .help("compile it with `nvcc -ptx`");
    }
    return new Problem(Code.NOT_PTX, here, "this is not PTX, which starts with `.version`")
        .help(HOW_TO_SEND);
  }

  private ModuleReader() {}
}
