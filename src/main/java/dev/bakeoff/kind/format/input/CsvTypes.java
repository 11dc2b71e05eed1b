package dev.bakeoff.kind.format.input;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.table.DecimalMark;
import dev.bakeoff.io.table.Row;
import dev.bakeoff.io.table.TableNumbers;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.text.BadInput;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each CSV column a type. A column becomes numbers or booleans only if its text could be
 * written back from those values.
 */
final class CsvTypes {
  private static final Pattern INTEGER = Pattern.compile("0|-?[1-9]\\d{0,999}");
  private static final Pattern DECIMAL =
      Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.(\\d+))?([eE][-+]\\d{1,3})?");
  private static final List<Set<String>> BOOLEANS =
      List.of(Set.of("true", "false"), Set.of("True", "False"), Set.of("TRUE", "FALSE"));

  private final Source source;
  private final List<Row> rows;
  private final Set<String> nulls;

  /** A cell that is one of {@code nulls} is null in any column. */
  CsvTypes(Source source, List<Row> rows, Set<String> nulls) {
    this.nulls = nulls;
    this.source = source;
    this.rows = rows;
  }

  /** For each column, the function that turns a cell's text into its value. */
  List<Function<String, @Nullable Object>> of(
      List<String> keys, @Nullable DecimalMark given, char delimiter) {
    Set<Integer> commas = withDecimalComma(keys, given, delimiter);
    List<Function<String, @Nullable Object>> types = new ArrayList<>();
    TextColumns textColumns = new TextColumns();
    for (int column = 0; column < keys.size(); column++) {
      Optional<Function<String, Object>> type = typeOf(column, commas.contains(column));
      if (type.isPresent()) {
        types.add(cell -> hasValue(cell) ? type.get().apply(cell) : null);
      } else {
        types.add(cell -> nulls.contains(cell) ? null : cell);
        textColumns.consider(keys.get(column), cellsWithLines(column));
      }
    }
    textColumns.report(source);
    return types;
  }

  private boolean hasValue(String cell) {
    return !cell.isEmpty() && !nulls.contains(cell);
  }

  private Stream<String> cells(int column) {
    return rows.stream().map(row -> row.cells().get(column)).filter(this::hasValue);
  }

  private List<TextColumns.Cell> cellsWithLines(int column) {
    return rows.stream()
        .map(row -> new TextColumns.Cell(row.line(), row.cells().get(column)))
        .filter(cell -> hasValue(cell.text()))
        .toList();
  }

  /** The columns that have a decimal comma. Only columns of numbers alone have a say in that. */
  private Set<Integer> withDecimalComma(
      List<String> keys, @Nullable DecimalMark given, char delimiter) {
    TableNumbers numbers = new TableNumbers(given, delimiter);
    // Between commas, "1,2" may as well be a list, so its column stays text unless the user says.
    boolean commasAreText = delimiter == ',' && given == null;
    Predicate<String> isNumber =
        cell -> DecimalMark.isNumber(cell) && !(commasAreText && cell.contains(","));
    Map<Integer, Row> firstWithMark = new TreeMap<>();
    for (int column = 0; column < keys.size(); column++) {
      Optional<Row> first = firstWithMark(column);
      if (first.isPresent() && cells(column).allMatch(isNumber)) {
        firstWithMark.put(column, first.get());
        // A column that mixes marks stays text, so the first number that shows one is enough.
        Iterator<String> cells = cells(column).iterator();
        for (boolean shown = false; !shown && cells.hasNext(); ) {
          shown = numbers.see(cells.next(), keys.get(column));
        }
      }
    }
    Set<Integer> commas = new HashSet<>();
    firstWithMark.forEach(
        (column, row) -> {
          try {
            if (numbers.markOf(row.cell(column), keys.get(column)) == DecimalMark.COMMA) {
              commas.add(column);
            }
          } catch (BadInput e) {
            throw source.error(row.line(), column + 1L, String.valueOf(e.getMessage()));
          }
        });
    return commas;
  }

  private Optional<Row> firstWithMark(int column) {
    return rows.stream()
        .filter(row -> hasValue(row.cells().get(column)))
        .filter(row -> row.cell(column).contains(".") || row.cell(column).contains(","))
        .findFirst();
  }

  /** The function that parses this column's cells; empty if the column stays text. */
  private Optional<Function<String, Object>> typeOf(int column, boolean comma) {
    if (cells(column).findAny().isEmpty()) {
      return Optional.empty();
    }
    if (cells(column).allMatch(cell -> INTEGER.matcher(cell).matches())) {
      return Optional.of(cell -> Trees.integer(new BigInteger(cell)));
    }
    if (BOOLEANS.stream().anyMatch(pair -> cells(column).allMatch(pair::contains))) {
      return Optional.of(Boolean::valueOf);
    }
    // Thousands separators could not be written back, so a column that has them stays text.
    UnaryOperator<String> pointed = cell -> comma ? cell.replace(',', '.') : cell;
    if (!(comma && cells(column).anyMatch(cell -> cell.contains(".")))
        && areDecimals(cells(column).map(pointed).iterator())) {
      return Optional.of(cell -> Double.valueOf(pointed.apply(cell)));
    }
    return Optional.empty();
  }

  /**
   * Whether the cells can be read as decimals without losing information. Trailing zeros are
   * allowed only if all cells have the same number of places: 1.50 and 2.25 qualify, but 1.10 and
   * 1.9 do not.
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
