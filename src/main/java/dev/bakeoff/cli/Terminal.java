package dev.bakeoff.cli;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.text.Text;

/** What the user's terminal can show, and what a --style asks of it. */
final class Terminal {
  private Terminal() {}

  static boolean showsProgress(ReportOptions.Style style) {
    return switch (style) {
      case AUTO, FULL, NOCOLOR -> isTerminal(2);
      case BASIC, COLOR, NONE -> false;
    };
  }

  static boolean showsColour(ReportOptions.Style style, int descriptor) {
    return switch (style) {
      case FULL, COLOR -> true;
      case AUTO ->
          isTerminal(descriptor)
              && requireNonNullElse(System.getenv("NO_COLOR"), "").isEmpty()
              && !"dumb".equals(System.getenv("TERM"));
      case BASIC, NOCOLOR, NONE -> false;
    };
  }

  /** The width of the terminal that standard error goes to. */
  static int columns() {
    return Integer.getInteger("bakeoff.terminalColumns", Text.COLUMNS);
  }

  /** The start script finds this out, because Java cannot for one stream alone. */
  static boolean isTerminal(int descriptor) {
    return System.getProperty("bakeoff.terminals", "").contains(Integer.toString(descriptor));
  }
}
