package dev.bakeoff.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Suggests the word that was meant. */
public final class Spelling {
  private Spelling() {}

  /** A sentence with a leading space, or nothing if no known word is close. */
  public static String didYouMean(String word, Collection<String> known) {
    return closest(word, known).map(meant -> " Did you mean \"" + meant + "\"?").orElse("");
  }

  /** The known word that is closest, if any is close. */
  public static Optional<String> closest(String word, Collection<String> known) {
    return known.stream()
        .filter(
            candidate ->
                distance(word, candidate) <= Math.max(1, Math.min(3, (word.length() + 1) / 3))
                    && candidate.length() > 2)
        .min(Comparator.comparingInt(candidate -> distance(word, candidate)));
  }

  /** The fewest letters to add, drop, replace or swap with the next one. */
  private static int distance(String one, String other) {
    int[][] edits = new int[one.length() + 1][other.length() + 1];
    for (int i = 0; i <= one.length(); i++) {
      for (int j = 0; j <= other.length(); j++) {
        if (i == 0 || j == 0) {
          edits[i][j] = i + j;
          continue;
        }
        int replace = edits[i - 1][j - 1] + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && one.charAt(i - 1) == other.charAt(j - 2)
            && one.charAt(i - 2) == other.charAt(j - 1)) {
          edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
        }
      }
    }
    return edits[one.length()][other.length()];
  }
}
