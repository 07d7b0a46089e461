package dev.ptxport.translator.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the name that a misspelt one was meant to be. */
final class Spelling {
  private static final int LONGEST_NAME = 256;
  private static final int MOST_CANDIDATES = 2000;

  static Optional<String> closest(String written, Collection<String> candidates) {
    if (written.length() > LONGEST_NAME || candidates.size() > MOST_CANDIDATES) {
      return Optional.empty();
    }
    int tolerance = Math.clamp(written.length() / 3, 1, 3);
    return candidates.stream()
        .filter(candidate -> Math.abs(candidate.length() - written.length()) <= tolerance)
        .map(candidate -> Map.entry(candidate, distance(written, candidate)))
        .filter(scored -> scored.getValue() <= tolerance && !scored.getKey().equals(written))
        .min(
            Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey);
  }

  /** The fewest insertions, deletions, replacements and swaps of neighbours, ignoring case. */
  private static int distance(String first, String second) {
    String a = first.toLowerCase(Locale.ROOT);
    String b = second.toLowerCase(Locale.ROOT);
    int[][] cost = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length()][b.length()];
  }

  private Spelling() {}
}
