package dev.bakeoff.io.table;

import static dev.bakeoff.io.table.DecimalMark.COMMA;
import static dev.bakeoff.io.table.DecimalMark.POINT;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for a table's decimal mark. Most numbers show their own, but 1.251 is 1251 in much
 * of the world. Such a number has the mark that the others of its series show, or else the others
 * of the table. If they show none, a point is a decimal point, unless something suggests thousands.
 * Whatever is left is refused until {@code --decimal} is given.
 *
 * <p>A series is any set of numbers that were written alike, such as a column.
 */
public final class TableNumbers {
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern HUNDREDS = Pattern.compile("[-+]?\\d{3}");

  private final @Nullable DecimalMark given;
  private final char delimiter;
  private final Set<DecimalMark> shownInTable = EnumSet.noneOf(DecimalMark.class);
  private final Map<String, Set<DecimalMark>> shownInSeries = new HashMap<>();
  private final Set<String> seriesWithHundreds = new HashSet<>();

  public TableNumbers(Table table, TableFlags flags) {
    given = flags.decimal();
    delimiter = table.delimiter();
  }

  /**
   * Must be given the table's numbers before any of them is read.
   *
   * @return whether this number shows its mark
   */
  public boolean see(String number, String series) {
    boolean fitsPoint = POINT.fits(number);
    if (fitsPoint == COMMA.fits(number)) {
      if (HUNDREDS.matcher(number).matches()) {
        seriesWithHundreds.add(series);
      }
      return false;
    }
    DecimalMark shown = fitsPoint ? POINT : COMMA;
    shownInTable.add(shown);
    shownInSeries.computeIfAbsent(series, key -> EnumSet.noneOf(DecimalMark.class)).add(shown);
    return true;
  }

  /** Throws {@link BadInput}, without a place, if the mark is in doubt. */
  public DecimalMark markOf(String number, String series) {
    if (given != null) {
      return given;
    }
    if (!AMBIGUOUS.matcher(number).matches()) {
      return POINT.fits(number) ? POINT : COMMA;
    }
    Set<DecimalMark> shown = shownInSeries.getOrDefault(series, shownInTable);
    if (shown.size() == 1) {
      return shown.iterator().next();
    }
    // Spreadsheets write semicolons where the point groups thousands, and 981 beside 1.251 suggests
    // the same.
    boolean suggestsThousands = delimiter == ';' || seriesWithHundreds.contains(series);
    if (shown.isEmpty() && number.contains(".") && !suggestsThousands) {
      return POINT;
    }
    throw new BadInput(
        "cannot tell whether "
            + number
            + " has a decimal "
            + (number.contains(".") ? "point" : "comma")
            + " or a thousands separator; name the decimal mark with --decimal point or --decimal"
            + " comma");
  }

  /** Throws {@link BadInput}, without a place, if it is no number or its mark is in doubt. */
  public double read(String number, String series) {
    return markOf(number, series)
        .read(number)
        .orElseThrow(
            () ->
                new BadInput(
                    "the value '"
                        + number
                        + "' is not a number"
                        + (given == null ? "" : " with --decimal " + Words.of(given))));
  }
}
