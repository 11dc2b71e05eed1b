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
      return Commit.abbreviated(id);
    }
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
