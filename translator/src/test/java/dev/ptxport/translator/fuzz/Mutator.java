package dev.ptxport.translator.fuzz;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Edits PTX by tokens and lines. Many of its results are still valid, so they reach the passes and
 * the back end, which random bytes never do.
 */
final class Mutator {
  private static final Pattern COMMENT = Pattern.compile("//.*");
  private static final Pattern TOKEN = Pattern.compile("[.%]?[\\w$]+(?:::\\w+)*|\\s+|.");
  private static final int MOST_EDITS = 6;
  private static final int LABELS = 3;

  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "2",
          "3",
          "-1",
          "31",
          "32",
          "33",
          "64",
          "255",
          "1024",
          "65535",
          "65536",
          "300000",
          "2147483647",
          "2147483648",
          "4294967295",
          "4294967296",
          "1099511627776",
          "0x7fffffffffffffff",
          "0x8000000000000000",
          "0xffffffffffffffff",
          "1.5",
          "1e999",
          "0f7fc00000",
          "0d8000000000000000");

  /** Statements that fit into any function, once {@link #PRELUDE} opens it. */
  private static final List<String> STATEMENTS =
      List.of(
          "bra fuzz0;",
          "bra fuzz1;",
          "bra fuzz2;",
          "ret;",
          "exit;",
          "trap;",
          "bar.sync 0;",
          "bar.arrive 1, 64;",
          "bar.warp.sync -1;",
          "bar.red.or.pred fuzzP, 2, fuzzP;",
          "activemask.b32 fuzzR;",
          "vote.sync.any.pred fuzzP, fuzzP, -1;",
          "shfl.sync.bfly.b32 fuzzR|fuzzP, fuzzR, 1, 31, -1;",
          "setp.lt.u32 fuzzP, fuzzR, 9;",
          "add.u32 fuzzR, fuzzR, 1;",
          "mov.pred fuzzP, 0;",
          "ld.volatile.u32 fuzzR, [fuzzA];",
          "st.u32 [fuzzA], fuzzR;",
          "atom.inc.u32 fuzzR, [fuzzA], 9;",
          "alloca.u64 fuzzA, 8;",
          "cvta.local.u64 fuzzA, fuzzL;",
          "st.local.u16 [fuzzL+2], fuzzR;",
          "ld.local.u64 fuzzA, [fuzzL];",
          "brx.idx fuzzR, fuzzT;");

  private static final String PRELUDE =
      " .reg .pred fuzzP; .reg .b32 fuzzR; .reg .b64 fuzzA; .local .align 8 .b8 fuzzL[16];"
          + " fuzzT: .branchtargets fuzz0, fuzz1, fuzz2; mov.u32 fuzzR, %tid.x; setp.eq.u32 fuzzP, fuzzR, 1;";

  private final List<List<String>> seeds;
  private final List<String> allTokens;
  private final Map<Character, List<String>> tokensByKind;

  Mutator(List<String> sources) {
    seeds = sources.stream().map(Mutator::lines).toList();
    allTokens = seeds.stream().flatMap(List::stream).flatMap(Mutator::tokens).distinct().toList();
    tokensByKind = allTokens.stream().collect(groupingBy(Mutator::kind));
  }

  /** {@code choices} gives a number from 0 up to, but not including, its argument. */
  String mutant(IntUnaryOperator choices) {
    var draft = new Draft(choices);
    for (int edits = 1 + choices.applyAsInt(MOST_EDITS); edits > 0; edits--) {
      draft.edit();
    }
    return String.join("\n", draft.lines);
  }

  private final class Draft {
    private final IntUnaryOperator choices;
    private final List<String> seed;
    private final List<String> lines;

    Draft(IntUnaryOperator choices) {
      this.choices = choices;
      this.seed = pick(seeds);
      this.lines = new ArrayList<>(seed);
    }

    void edit() {
      int at = choices.applyAsInt(lines.size());
      switch (choices.applyAsInt(14)) {
        case 0 -> lines.set(at, " ");
        case 1 -> lines.add(at, pick(seed));
        case 2 -> Collections.swap(lines, at, choices.applyAsInt(lines.size()));
        case 3 -> lines.add(at, pick(pick(seeds)));
        case 4, 5, 6 -> tangle();
        default -> lines.set(at, editToken(lines.get(at)));
      }
    }

    private String editToken(String line) {
      List<String> tokens = new ArrayList<>(tokens(line).toList());
      int at = choices.applyAsInt(tokens.size());
      String old = tokens.get(at);
      tokens.set(
          at,
          switch (choices.applyAsInt(10)) {
            case 0 -> " ";
            case 1 -> pick(allTokens) + " " + old;
            case 2 -> pick(NUMBERS);
            case 3, 4 -> pick(tokensByKind.getOrDefault(kind(old), allTokens));
            default -> kind(old) == '0' ? pick(NUMBERS) : nearby(old);
          });
      return String.join("", tokens);
    }

    /** A token of the same kind from the same module, where it is likely to be declared. */
    private String nearby(String old) {
      return pick(
          Stream.concat(
                  Stream.of(old), tokens(pick(seed)).filter(token -> kind(token) == kind(old)))
              .toList());
    }

    /** Scatters branches, labels and synchronisation over one function. */
    private void tangle() {
      List<Integer> bodies =
          IntStream.range(0, lines.size()).filter(i -> lines.get(i).equals("{")).boxed().toList();
      if (bodies.isEmpty()) {
        return;
      }
      int open = pick(bodies);
      int length = Math.max(1, lines.subList(open, lines.size()).indexOf("}"));
      lines.set(open, "{" + PRELUDE);
      for (int i = 0, count = LABELS + 1 + choices.applyAsInt(10); i < count; i++) {
        int at = open + choices.applyAsInt(length);
        String addition =
            i < LABELS
                ? "fuzz" + i + ":"
                : pick(List.of("", "@fuzzP ", "@!fuzzP ")) + pick(STATEMENTS);
        int after = lines.get(at).endsWith(";") ? at : open;
        lines.set(after, lines.get(after) + " " + addition);
      }
    }

    private <T> T pick(List<T> options) {
      return options.get(choices.applyAsInt(options.size()));
    }
  }

  private static List<String> lines(String source) {
    return COMMENT
        .matcher(source)
        .replaceAll("")
        .lines()
        .map(String::stripTrailing)
        .filter(line -> !line.isEmpty())
        .toList();
  }

  private static Stream<String> tokens(String line) {
    return TOKEN.matcher(line).results().map(MatchResult::group);
  }

  private static char kind(String token) {
    char first = token.charAt(0);
    if (Character.isDigit(first)) {
      return '0';
    }
    if (Character.isLetter(first) || first == '%' || first == '_' || first == '$') {
      return 'a';
    }
    return first == '.' ? '.' : Character.isWhitespace(first) ? ' ' : ';';
  }
}
