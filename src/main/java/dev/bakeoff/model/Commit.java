package dev.bakeoff.model;

/**
 * The state of a git repository that was measured.
 *
 * @param edited whether its files had moved on from that commit
 */
public record Commit(String id, boolean edited) {
  private static final String EDITED = " with uncommitted changes";

  /** Reads what {@link #text} wrote in a journal. */
  public static Commit parse(String text) {
    return new Commit(text.replace(EDITED, ""), text.endsWith(EDITED));
  }

  /** Enough of an id to tell it from the others in any repository. */
  public static String abbreviated(String id) {
    return id.substring(0, Math.min(id.length(), 12));
  }

  public String text() {
    return edited ? id + EDITED : id;
  }
}
