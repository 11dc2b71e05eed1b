package dev.bakeoff.report.terminal;

import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Lays a breakdown's lines out in columns. What does not fit goes on below, and is never cut. */
final class BreakdownLines {
  private static final String INDENT = " ".repeat(8);

  private BreakdownLines() {}

  static List<String> of(List<Breakdown.Line> lines) {
    int changes = widest(lines, Breakdown.Line::change, Text.COLUMNS);
    int reaches = widest(lines, Breakdown.Line::reach, Text.COLUMNS);
    int names = widest(lines, line -> line.what().text(), Text.COLUMNS / 3);
    int files = widest(lines, Breakdown.Line::file, Text.COLUMNS / 4);
    List<String> printed = new ArrayList<>();
    for (Breakdown.Line line : lines) {
      String start =
          " ".repeat(2 + changes - line.change().length())
              + line.change()
              + " "
              + padded(line.reach(), reaches)
              + padded(line.what().text(), names);
      String notes = Text.printable(line.notesText());
      String whole =
          (start + (files == 0 && line.file().isEmpty() ? "" : padded(line.file(), files)) + notes)
              .stripTrailing();
      if (Text.width(whole) <= Text.COLUMNS) {
        printed.add(whole);
        continue;
      }
      printed.add(Text.wrap((start + Text.printable(line.file())).stripTrailing(), INDENT));
      if (!notes.isEmpty()) {
        printed.add(Text.wrap(INDENT + notes, INDENT));
      }
    }
    return printed;
  }

  /** A text that is wider than {@code most} sticks out, and does not widen its column. */
  private static int widest(
      List<Breakdown.Line> lines, Function<Breakdown.Line, String> part, int most) {
    return lines.stream().map(part).mapToInt(Text::width).filter(w -> w <= most).max().orElse(0);
  }

  private static String padded(String text, int width) {
    String shown = Text.printable(text);
    return shown + " ".repeat(Math.max(0, width - Text.width(shown)) + TextColumn.GAP);
  }
}
