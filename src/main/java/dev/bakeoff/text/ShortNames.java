package dev.bakeoff.text;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Shortens names that stand side by side. Commands and URLs often differ only near their ends, so
 * what goes is what most of them share, wherever it is.
 */
public final class ShortNames {
  /** A word with the mark before it, as in ":3001" or "+zlib". A long word is several pieces. */
  private static final Pattern PIECE =
      Pattern.compile(
          "[^\\p{L}\\p{N}]?[\\p{L}\\p{N}]{1,12}+(?![\\p{L}\\p{N}])|[^\\p{L}\\p{N}]?[\\p{L}\\p{N}]{1,4}|.",
          Pattern.DOTALL);

  private static final int MOST_PIECES = 2000;

  private ShortNames() {}

  /** Each name in at most this many columns, and each unlike the others. */
  public static List<String> of(List<String> names, int columns) {
    List<String> printable = names.stream().map(Text::printable).toList();
    if (printable.stream().allMatch(name -> Text.width(name) <= columns)) {
      return printable;
    }
    List<List<String>> pieces =
        printable.stream()
            .map(
                name ->
                    PIECE
                        .matcher(name)
                        .results()
                        .map(MatchResult::group)
                        .limit(MOST_PIECES)
                        .toList())
            .toList();
    Map<String, Integer> sharers = new HashMap<>();
    pieces.forEach(each -> numbered(each).forEach(piece -> sharers.merge(piece, 1, Integer::sum)));
    List<String> shortened = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      boolean fits = Text.width(printable.get(i)) <= columns;
      shortened.add(
          fits
              ? printable.get(i)
              : shorten(
                  pieces.get(i),
                  numbered(pieces.get(i)).stream()
                      .mapToInt(piece -> requireNonNull(sharers.get(piece)))
                      .toArray(),
                  columns));
    }
    // Names made of the same pieces in another order can still come out alike.
    Map<String, Long> uses =
        shortened.stream().collect(groupingBy(name -> name, Collectors.counting()));
    for (int i = 0; i < shortened.size(); i++) {
      if (requireNonNull(uses.get(shortened.get(i))) > 1) {
        String number = "[" + (i + 1) + "] ";
        shortened.set(i, number + Text.cut(shortened.get(i), columns - number.length()));
      }
    }
    return shortened;
  }

  /** Like {@link #of}, for a list in which a name may recur. */
  public static Map<String, String> byName(List<String> names, int columns) {
    List<String> distinct = names.stream().distinct().toList();
    Iterator<String> shortened = of(distinct, columns).iterator();
    Map<String, String> byName = new HashMap<>();
    distinct.forEach(name -> byName.put(name, shortened.next()));
    return byName;
  }

  /** The second "1" of a name is another piece than its first, as in 127.0.0.1/1. */
  private static List<String> numbered(List<String> pieces) {
    Map<String, Integer> seen = new HashMap<>();
    return pieces.stream().map(piece -> seen.merge(piece, 1, Integer::sum) + " " + piece).toList();
  }

  /** Keeps the pieces that fewest names share, and then those nearest to one that is not in all. */
  private static String shorten(List<String> pieces, int[] sharers, int columns) {
    int commonest = Arrays.stream(sharers).max().orElse(0);
    int[] distance = new int[sharers.length];
    // The start says what sort of thing it is, so it counts as lying near a difference.
    Arrays.setAll(distance, i -> sharers[i] < commonest ? 0 : i + 2);
    for (int i = 1; i < distance.length; i++) {
      distance[i] = Math.min(distance[i], distance[i - 1] + 1);
    }
    for (int i = distance.length - 2; i >= 0; i--) {
      distance[i] = Math.min(distance[i], distance[i + 1] + 1);
    }
    boolean[] kept = new boolean[sharers.length];
    List<Integer> byImportance =
        IntStream.range(0, kept.length)
            .boxed()
            .sorted(
                Comparator.<Integer>comparingInt(i -> sharers[i])
                    .thenComparingInt(i -> distance[i])
                    .thenComparingInt(i -> -i))
            .toList();
    for (int piece : byImportance) {
      kept[piece] = true;
      if (Text.width(join(pieces, kept)) > columns) {
        kept[piece] = false;
        // A shorter piece that tells names apart may still fit, but scraps of the rest would not
        // help.
        if (sharers[piece] == commonest && piece != byImportance.get(0)) {
          break;
        }
      }
    }
    return join(pieces, kept);
  }

  private static String join(List<String> pieces, boolean[] kept) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < kept.length; i++) {
      text.append(kept[i] ? pieces.get(i) : i == 0 || kept[i - 1] ? "…" : "");
    }
    return text.toString();
  }
}
