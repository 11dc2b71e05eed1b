package dev.bakeoff.report.block;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A difference in time, and the lines that add up to it.
 *
 * @param number that of the {@link Block.Case} that a page links it to, or 0 for no link
 * @param sentences what follows the lines
 */
public record Breakdown(String headline, int number, List<Line> lines, List<String> sentences)
    implements Block {
  /**
   * One part of the difference.
   *
   * @param change a percentage with its sign
   * @param reach the ± of its interval; empty if it has none
   * @param what a function's name, or words such as "everything else"
   * @param file empty if it is not known
   */
  public record Line(String change, String reach, Span what, String file, List<Span> notes) {
    public String notesText() {
      return notes.stream().map(Span::text).collect(joining());
    }
  }

  @Override
  public void addTo(Renderer renderer) {
    renderer.breakdown(this);
  }
}
