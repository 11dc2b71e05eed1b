package dev.bakeoff.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Suggests the word that was meant. */
public final class Spelling {
  private Spelling() {}

  /** A sentence with a leading space, or nothing if no known word is close. */
  public static String didYouMean(String word, Collection<String> known) {
    return known.stream()
        .filter(
            candidate ->
                distance(word, candidate) <= Math.max(1, Math.min(3, (word.length() + 1) / 3))
                    && candidate.length() > 2)
        .min(Comparator.comparingInt(candidate -> distance(word, candidate)))
        .map(candidate -> " Did you mean \"" + candidate + "\"?")
        .orElse("");
  }

  /** Levenshtein's edit distance. */
  private static int distance(String one, String other) {
    int[] row = IntStream.rangeClosed(0, other.length()).toArray();
    for (int i = 1; i <= one.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j < row.length; j++) {
        int replace = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[other.length()];
  }
}
