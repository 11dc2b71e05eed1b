package dev.bakeoff.io.table;

import static dev.bakeoff.io.table.DecimalMark.COMMA;
import static dev.bakeoff.io.table.DecimalMark.POINT;

import dev.bakeoff.text.BadInput;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for a table's decimal mark. Most numbers show their own, but 1.251 is 1251 in much
 * of the world. Such a number has the mark that the table's other numbers show. If they show none,
 * a point is a decimal point, unless something suggests thousands. Whatever is left is refused.
 */
public final class TableNumbers {
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern HUNDREDS = Pattern.compile("[-+]?\\d{3}");

  private final @Nullable DecimalMark given;
  private final char delimiter;
  private final Set<DecimalMark> shown = EnumSet.noneOf(DecimalMark.class);
  private final Set<String> seriesWithHundreds = new HashSet<>();

  public TableNumbers(@Nullable DecimalMark given, char delimiter) {
    this.given = given;
    this.delimiter = delimiter;
  }

  /**
   * Takes the table's numbers before any mark is asked for, and says whether this one shows a mark.
   *
   * @param series the same for numbers of one kind, such as a column's
   */
  public boolean see(String number, String series) {
    if (HUNDREDS.matcher(number).matches()) {
      seriesWithHundreds.add(series);
    }
    if (POINT.fits(number) == COMMA.fits(number)) {
      return false;
    }
    shown.add(POINT.fits(number) ? POINT : COMMA);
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
}
