package dev.bakeoff.report.terminal;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.report.Listing;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Lays a {@link Listing}'s table out for the terminal's width. */
final class ListingLines {
  private static final int NARROWEST_NAME = 12;

  private ListingLines() {}

  /** The headings, and then a line for each row. */
  static List<String> of(Listing listing, UnaryOperator<String> paintVerdict) {
    List<Column> columns = new ArrayList<>();
    for (Listing.Column each : listing.columns()) {
      UnaryOperator<String> show =
          each.content() == Listing.Content.VERDICT ? paintVerdict : Text::printable;
      columns.add(
          Column.of(Text.printable(each.heading()), each.texts(), each.content().isNumber(), show));
    }
    int[] widths = columns.stream().mapToInt(each -> each.width()).toArray();
    // The widest column of names gives way first.
    for (int excess = Column.width(columns) - Text.COLUMNS; excess > 0; excess--) {
      IntStream.range(0, widths.length)
          .filter(
              i ->
                  listing.columns().get(i).content() == Listing.Content.NAME
                      && widths[i] > NARROWEST_NAME)
          .boxed()
          .max(Comparator.comparingInt(i -> widths[i]))
          .ifPresent(i -> widths[i]--);
    }
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] < columns.get(i).width()) {
        Listing.Column names = listing.columns().get(i);
        Map<String, String> shortened = ShortNames.byName(names.texts(), widths[i]);
        columns.set(
            i,
            Column.of(
                Text.cut(names.heading(), widths[i]),
                names.texts(),
                false,
                name -> requireNonNull(shortened.get(name))));
      }
    }
    return columns.isEmpty() ? List.of() : Column.lines(columns);
  }
}
