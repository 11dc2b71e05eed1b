package dev.bakeoff.model;

import java.util.List;

/**
 * A line of commits that a bisection searches, the oldest first. Each is a parent of the next.
 *
 * @param name the range as it was typed or, for a merged branch, the id of its merge
 * @param commits for a branch, from where it began to its tip; none if it shares no history
 */
public record History(String name, List<Entry> commits) {
  /** One commit. */
  public record Entry(String id, String subject, boolean merge) {
    /** As reports and races name it. */
    public String shortId() {
      return shortened(id);
    }
  }

  /** The start of a commit's id, which is long enough to stay unique in a large repository. */
  public static String shortened(String id) {
    return id.substring(0, Math.min(id.length(), 10));
  }

  public List<String> ids() {
    return commits.stream().map(Entry::id).toList();
  }

  public Entry first() {
    return commits.get(0);
  }

  public Entry last() {
    return commits.get(commits.size() - 1);
  }
}
