package dev.bakeoff.report.block;

import java.util.List;

/** A block that only a page can show. The other outputs leave it out. */
public sealed interface Exhibit extends Block {
  @Override
  default void addTo(Renderer renderer) {
    renderer.exhibit(this);
  }

  /** Charts side by side. */
  record Gallery(List<Chart> charts) implements Exhibit {}

  /** A differential flame graph. */
  record Stacks(Flame flame) implements Exhibit {}

  /** A line for each case, which links to it. */
  record Contents(List<Entry> entries) implements Exhibit {
    /** {@code flawed} says that a contender of the case failed, was wrong or is invalid. */
    public record Entry(int number, String label, String summary, boolean flawed) {}
  }

  /** Names, each with its value. */
  record Facts(List<Fact> facts) implements Exhibit {}

  /** A name and its value. */
  record Fact(String name, String text) {}

  /** Some contenders' settings, side by side. */
  record Settings(List<Contender> contenders) implements Exhibit {
    /** {@code position} is as in {@link Cell.Contender}. */
    public record Contender(String name, int position, List<Fact> facts) {}
  }

  /** Text for the reader to copy, with the words on its button. */
  record Copyable(String text, String button) implements Exhibit {}

  /**
   * A file that the reader can save or unfold.
   *
   * @param name what a browser saves it as
   * @param note empty if there is none
   */
  record Download(String caption, String name, String text, String note) implements Exhibit {}
}
