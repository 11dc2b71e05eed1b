package dev.bakeoff.kind.load.driver.sql;

import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The notes in an SQL reply, which hold what is not a value, such as an update count. A note starts
 * a line with a lone backslash, which no text value does. Its digits are the full-width ones, so
 * that {@code --expect-body 1} cannot match it; messages show it in plain words.
 */
public final class SqlNotes {
  /** The last note of an excerpt may be cut short. */
  private static final Pattern NOTE = Pattern.compile("(?m)(?:^|\\G)\\\\\\(([^)\\n]*+)(?:\\) )?");

  private static final Pattern UPDATE = Pattern.compile("update \\d+, count (\\d+)");

  private SqlNotes() {}

  static String update(int ordinal, int changedRows) {
    return note("update " + ordinal + ", count " + changedRows);
  }

  static String note(String text) {
    StringBuilder note = new StringBuilder("\\(");
    text.chars().forEach(c -> note.append((char) (Character.isDigit(c) ? c - '0' + '０' : c)));
    return note.append(") ").toString();
  }

  /** A reply with its notes as a person would write them. */
  public static String plain(String reply) {
    return NOTE.matcher(reply)
        .replaceAll(
            note ->
                Matcher.quoteReplacement(
                    "("
                        + withPlainDigits(note.group(1))
                        + (note.end() == reply.length() ? ")" : ") ")));
  }

  /** Only the values of a reply. */
  public static String without(String reply) {
    return NOTE.matcher(reply).replaceAll("");
  }

  /** Says how the update counts of two whole replies differ, if they do. */
  public static Optional<String> updateDifference(String baseline, String actual) {
    List<String> expected = updateCounts(baseline);
    List<String> counts = updateCounts(actual);
    if (counts.equals(expected)) {
      return Optional.empty();
    }
    return Optional.of(
        "changed "
            + (counts.isEmpty() ? "no" : String.join(", then ", counts))
            + (counts.equals(List.of("1")) ? " row" : " rows")
            + ", where the baseline changed "
            + (expected.isEmpty() ? "none" : String.join(", then ", expected)));
  }

  private static List<String> updateCounts(String reply) {
    return NOTE.matcher(reply)
        .results()
        .map(note -> UPDATE.matcher(withPlainDigits(note.group(1))))
        .filter(Matcher::matches)
        .map(update -> update.group(1))
        .toList();
  }

  private static String withPlainDigits(String note) {
    return Normalizer.normalize(note, Normalizer.Form.NFKC);
  }
}
