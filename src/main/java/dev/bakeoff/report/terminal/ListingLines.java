package dev.bakeoff.report.terminal;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Fits a listing's table to the terminal's width, by shortening its names. */
final class ListingLines {
  private static final int NARROWEST_NAME = 12;

  private ListingLines() {}

  static List<String> of(Table table, Paint paint) {
    List<Column> whole = table.columns();
    List<TextColumn> columns = new ArrayList<>();
    for (Column each : whole) {
      columns.add(TextColumn.of(Text.printable(each.heading() + each.afterHeading()), each, paint));
    }
    int[] widths = columns.stream().mapToInt(each -> each.width()).toArray();
    // The widest column of names gives way first.
    for (int excess = TextColumn.width(columns) - Text.COLUMNS; excess > 0; excess--) {
      IntStream.range(0, widths.length)
          .filter(i -> whole.get(i).role() == Column.Role.NAME && widths[i] > NARROWEST_NAME)
          .boxed()
          .max(Comparator.comparingInt(i -> widths[i]))
          .ifPresent(i -> widths[i]--);
    }
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] < columns.get(i).width()) {
        columns.set(i, shortened(whole.get(i), widths[i]));
      }
    }
    return columns.isEmpty() ? List.of() : TextColumn.lines(columns, paint);
  }

  private static TextColumn shortened(Column names, int width) {
    Map<String, String> shortened = ShortNames.byName(names.texts(), width);
    return new TextColumn(
        Text.cut(names.heading(), width),
        names.texts().stream().map(name -> requireNonNull(shortened.get(name))).toList(),
        false);
  }
}
