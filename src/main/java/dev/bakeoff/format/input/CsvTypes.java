package dev.bakeoff.format.input;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.format.tree.Trees;
import dev.bakeoff.journal.Delimited;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types each CSV column, but only where the text could be written back from the values. */
final class CsvTypes {
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,999}");
  private static final Pattern DECIMAL =
      Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.(\\d+))?([eE][-+]\\d{1,3})?");
  private static final Pattern FRACTION = Pattern.compile("-?\\d+[.,]\\d+");
  private static final Pattern MAY_BE_THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
  private static final List<Set<String>> BOOLEANS =
      List.of(Set.of("true", "false"), Set.of("True", "False"), Set.of("TRUE", "FALSE"));

  private final Source source;
  private final List<Delimited.Row> rows;

  CsvTypes(Source source, List<Delimited.Row> rows) {
    this.source = source;
    this.rows = rows;
  }

  /** For each column, what makes a value of a cell. */
  List<Function<String, @Nullable Object>> of(
      int columns, Reading.@Nullable Decimal given, char delimiter) {
    boolean comma =
        given != null ? given == Reading.Decimal.COMMA : usesDecimalCommas(columns, delimiter);
    return IntStream.range(0, columns).mapToObj(column -> typeOf(column, comma)).toList();
  }

  private Stream<String> cells(int column) {
    return rows.stream().map(row -> row.cells().get(column)).filter(cell -> !cell.isEmpty());
  }

  private boolean usesDecimalCommas(int columns, char delimiter) {
    List<Integer> numeric =
        IntStream.range(0, columns)
            .filter(
                column ->
                    cells(column)
                        .allMatch(
                            cell ->
                                FRACTION.matcher(cell).matches()
                                    || INTEGER.matcher(cell).matches()))
            .boxed()
            .toList();
    List<String> sure =
        numeric.stream()
            .flatMap(
                column ->
                    cells(column)
                        .filter(
                            cell ->
                                FRACTION.matcher(cell).matches()
                                    && !MAY_BE_THOUSANDS.matcher(cell).matches())
                        .limit(1))
            .toList();
    if (!sure.isEmpty() || delimiter == ',') {
      // Where commas separate cells, "1,2" may as well be a list.
      return delimiter != ',' && sure.stream().anyMatch(cell -> cell.contains(","));
    }
    for (Delimited.Row row : rows) {
      for (int column : numeric) {
        String cell = row.cells().get(column);
        if (MAY_BE_THOUSANDS.matcher(cell).matches() && (cell.contains(",") || delimiter == ';')) {
          throw source.error(
              row.line(),
              column + 1L,
              "cannot tell whether "
                  + cell
                  + " has a decimal mark or a thousands separator; give --decimal comma or"
                  + " --decimal point");
        }
      }
    }
    return false;
  }

  private Function<String, @Nullable Object> typeOf(int column, boolean comma) {
    if (cells(column).findAny().isEmpty()) {
      return cell -> cell;
    }
    if (cells(column).allMatch(cell -> INTEGER.matcher(cell).matches())) {
      return cell -> cell.isEmpty() ? null : Trees.integer(new BigInteger(cell));
    }
    if (BOOLEANS.stream().anyMatch(pair -> cells(column).allMatch(pair::contains))) {
      return cell -> cell.isEmpty() ? null : Boolean.valueOf(cell);
    }
    boolean commaHere = comma && cells(column).noneMatch(cell -> cell.contains("."));
    UnaryOperator<String> pointed = cell -> commaHere ? cell.replace(',', '.') : cell;
    boolean mayBeGrouped =
        comma
            && !commaHere
            && cells(column)
                .filter(cell -> cell.contains("."))
                .allMatch(cell -> MAY_BE_THOUSANDS.matcher(cell).matches());
    if (!mayBeGrouped && areDecimals(cells(column).map(pointed).iterator())) {
      return cell -> cell.isEmpty() ? null : Double.valueOf(pointed.apply(cell));
    }
    return cell -> cell;
  }

  /**
   * A trailing zero is no loss if every cell has as many places: 1.50 and 2.25, not 1.10 and 1.9.
   */
  private static boolean areDecimals(Iterator<String> cells) {
    Set<Integer> places = new HashSet<>();
    boolean trailingZero = false;
    while (cells.hasNext()) {
      String cell = cells.next();
      Matcher number = DECIMAL.matcher(cell);
      if (cell.length() > 40
          || !number.matches()
          || Double.isInfinite(Double.parseDouble(cell))
          || Source.losesDigits(cell, Double.parseDouble(cell))) {
        return false;
      }
      String fraction = requireNonNullElse(number.group(1), "");
      places.add(fraction.length());
      trailingZero |= fraction.length() > 1 && fraction.endsWith("0");
    }
    return !trailingZero || places.size() == 1;
  }
}
