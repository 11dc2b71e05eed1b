package dev.bakeoff.importer;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one table. A number such as 1.251 is 1251 in much of the world, so its mark
 * is settled by {@code --decimal} or by the table's other numbers.
 */
final class TableNumbers {
  private final @Nullable DecimalMark chosen;
  private final char delimiter;
  private final Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);
  private final Set<String> scalesWithHundreds = new HashSet<>();

  TableNumbers(@Nullable DecimalMark chosen, char delimiter) {
    this.chosen = chosen;
    this.delimiter = delimiter;
  }

  /**
   * Takes each number of the table before any is read.
   *
   * @param scale the same for numbers of one metric and unit
   */
  void sizes(String text, String scale) {
    List<DecimalMark> fitting = DecimalMark.fitting(text);
    if (fitting.size() == 1) {
      seen.addAll(fitting);
    }
    if (text.matches("[-+]?\\d{3}")) {
      scalesWithHundreds.add(scale);
    }
  }

  double read(String text, String scale) {
    List<DecimalMark> fitting = DecimalMark.fitting(text);
    if (fitting.isEmpty()) {
      throw new BadInput("the value '" + text + "' is not a number");
    }
    DecimalMark mark = chosen != null ? chosen : markOf(text, fitting, scale);
    return mark.read(text)
        .orElseThrow(
            () ->
                new BadInput(
                    "the value '" + text + "' is not a number with --decimal " + Words.of(mark)));
  }

  private DecimalMark markOf(String text, List<DecimalMark> fitting, String scale) {
    if (fitting.size() == 1 || !(text.contains(".") || text.contains(","))) {
      return fitting.get(0);
    }
    if (seen.size() == 1) {
      return seen.iterator().next();
    }
    // Semicolons are what spreadsheets use where the point groups thousands, and 981 beside 1.251
    // suggests the same. Without either sign, a point is a decimal point.
    if (text.contains(".")
        && seen.isEmpty()
        && delimiter != ';'
        && !scalesWithHundreds.contains(scale)) {
      return DecimalMark.POINT;
    }
    throw new BadInput(
        "cannot tell whether "
            + text
            + " has a decimal "
            + (text.contains(".") ? "point" : "comma")
            + " or a thousands separator; name the decimal mark with --decimal point or --decimal"
            + " comma");
  }
}
