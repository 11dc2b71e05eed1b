package dev.bakeoff.report.block;

import java.util.List;
import java.util.stream.Stream;

/**
 * Something that the reader must know beside the figures.
 *
 * @param evidence further lines, such as a failed command's last output
 */
public record Remark(Kind kind, String text, List<String> evidence) {
  /** What a remark is about. */
  public enum Kind {
    NOTE(""),
    /** A contender failed, was wrong or is invalid. */
    ERROR("✗ "),
    UNSUPPORTED("✗ "),
    CAVEAT("! ");

    private final String mark;

    Kind(String mark) {
      this.mark = mark;
    }
  }

  public Remark(Kind kind, String text) {
    this(kind, text, List.of());
  }

  /** The same, starting with a sign that tells its kind without colour. */
  public Remark marked() {
    return new Remark(kind, kind.mark + text, evidence);
  }

  public List<String> lines() {
    return Stream.concat(Stream.of(text), evidence.stream()).toList();
  }
}
