package dev.bakeoff.io.table;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.Quantities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a table is laid out, as judged from its first rows.
 *
 * @param header the header as this delimiter splits it
 * @param isBelowTitle whether text above the header is left out, and the user did not ask for that
 * @param evenRows how many of the first rows the delimiter splits into the same number of cells
 */
record Layout(char delimiter, Row header, boolean isBelowTitle, long evenRows) {
  private static final String DELIMITERS = ",;\t|";
  private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=([^\"#\\r\\n])\"?\\R");
  private static final int MOST_TITLE_ROWS = 10;

  /** The layouts that fit best. Several are a tie, and there is none if the text has no rows. */
  static List<Layout> best(TableText text, TableFlags flags, Predicate<List<String>> isHeader)
      throws IOException {
    Matcher hint = EXCEL_HINT.matcher(text.sample(0));
    boolean isHinted = hint.lookingAt();
    int skipped = Math.max(requireNonNullElse(flags.skipRows(), 0), isHinted ? 1 : 0);
    String delimiters =
        requireNonNullElse(flags.delimiter(), isHinted ? hint.group(1) : DELIMITERS);
    List<Layout> all = new ArrayList<>();
    for (int i = 0; i < delimiters.length(); i++) {
      char delimiter = delimiters.charAt(i);
      List<Row> rows = text.firstRows(skipped, delimiter, flags.quotes());
      if (!rows.isEmpty()) {
        all.add(of(delimiter, rows, flags.skipRows() == null ? isHeader : anyRow -> true));
      }
    }
    Comparator<Layout> fit =
        Comparator.comparing((Layout layout) -> isHeader.test(layout.header.cells()))
            .thenComparingLong(Layout::evenRows);
    return all.stream()
        .filter(layout -> all.stream().allMatch(other -> fit.compare(layout, other) >= 0))
        .toList();
  }

  private static Layout of(char delimiter, List<Row> rows, Predicate<List<String>> isHeader) {
    Map.Entry<Integer, Long> usualWidth =
        rows.stream()
            .map(row -> row.cells().size())
            .filter(width -> width > 1)
            .collect(groupingBy(width -> width, counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .orElse(Map.entry(1, 0L));
    Row header =
        rows.stream()
            .filter(row -> isHeader.test(row.cells()))
            .findFirst()
            .orElseGet(() -> belowTitle(rows, usualWidth.getKey()));
    return new Layout(delimiter, header, !header.equals(rows.get(0)), usualWidth.getValue());
  }

  /** The first row that is neither a title nor a comment, if it has names and rows below it. */
  private static Row belowTitle(List<Row> rows, int width) {
    return rows.stream()
        .limit(Math.min(MOST_TITLE_ROWS + 1, rows.size() - 1))
        .filter(row -> !isTitle(row) && !isComment(row, width))
        .findFirst()
        .filter(row -> row.filledCells().stream().anyMatch(c -> Quantities.number(c).isEmpty()))
        .orElse(rows.get(0));
  }

  private static boolean isTitle(Row row) {
    // A data frame of one column is saved with a header like ",name", since its index has no name.
    boolean followsIndex = row.cells().size() == 2 && row.cell(0).isEmpty();
    return row.filledCells().size() == 1 && !followsIndex;
  }

  /** A header may start with # too, but it is as wide as the rows. */
  private static boolean isComment(Row row, int width) {
    return row.cell(0).startsWith("#") && row.cells().size() != width;
  }

  /** Settles a tie in favour of tabs in TSV, and of commas where there is just one column. */
  static Layout choose(List<Layout> best, boolean isTsv, Mistakes mistakes) {
    if (best.isEmpty()) {
      throw mistakes.at(1, 1, "there are no rows");
    }
    for (Layout layout : best) {
      if (best.size() == 1 || (isTsv ? layout.delimiter == '\t' : layout.evenRows == 0)) {
        return layout;
      }
    }
    throw mistakes.at(
        best.get(0).header.line(),
        1,
        "cannot tell whether "
            + best.stream()
                .map(layout -> layout.delimiter == '\t' ? "a tab" : "'" + layout.delimiter + "'")
                .collect(joining(" or "))
            + " separates the cells; give --delimiter");
  }

  /** Whether a space follows each delimiter, as where somebody typed {@code a, b, c}. */
  boolean isPadded() {
    return header.reach() > 1
        && header.cells().subList(1, header.reach()).stream().allMatch(c -> c.startsWith(" "));
  }
}
