package dev.bakeoff.report.chart;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Unit;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values of one parameter along an axis.
 *
 * @param labels from the least to the greatest if they are {@code ordered}, and otherwise as given
 * @param amounts one for each label, or none where the distances between them mean nothing
 */
public record ParameterValues(List<String> labels, List<Double> amounts, boolean ordered) {
  private static final Pattern AMOUNT =
      Pattern.compile("([-+]?[\\d._]+(?:[eE][-+]?\\d+)?) ?([A-Za-zµ%/]*)");

  static ParameterValues of(List<String> values) {
    Map<String, Double> amounts = amountsOf(values);
    List<String> sorted =
        amounts.isEmpty()
            ? values
            : values.stream()
                .sorted(Comparator.comparingDouble(value -> requireNonNull(amounts.get(value))))
                .toList();
    // 1.5 and 2.5 may be versions too, but unlike 3.9 and 3.10 they lose nothing as numbers.
    boolean plainNumbers =
        !amounts.isEmpty()
            && sorted.equals(values)
            && values.stream().noneMatch(value -> value.matches(".*\\.\\d+0"));
    if (!plainNumbers && areRisingVersions(values)) {
      return new ParameterValues(values, List.of(), true);
    }
    return amounts.isEmpty()
        ? new ParameterValues(values, List.of(), false)
        : new ParameterValues(sorted, sorted.stream().map(amounts::get).toList(), true);
  }

  /** Gives a case a label that has its values' ranks, so that 64k sorts before 1M. */
  public static Function<CaseResult, String> sortKeys(List<CaseResult> cases) {
    Map<String, ParameterValues> byParameter = new HashMap<>();
    return result -> {
      Map<String, String> ranks = new LinkedHashMap<>(result.header().parameters());
      ranks.replaceAll(
          (name, value) -> {
            ParameterValues all = byParameter.computeIfAbsent(name, unused -> in(cases, name));
            return all.ordered ? Integer.toString(all.labels.indexOf(value)) : value;
          });
      return CaseHeader.label(ranks);
    };
  }

  private static ParameterValues in(List<CaseResult> cases, String parameter) {
    return of(
        cases.stream()
            .flatMap(result -> Stream.ofNullable(result.header().parameters().get(parameter)))
            .distinct()
            .toList());
  }

  /** Empty unless all are amounts of one sort. */
  private static Map<String, Double> amountsOf(List<String> values) {
    // Beside a plain number, 500m may be thousandths as well as millions.
    if (values.stream().anyMatch(value -> value.matches("[\\d.]+m"))
        && values.stream().anyMatch(value -> value.matches("[\\d.]+"))
        && values.stream().noneMatch(value -> value.matches("[\\d.]+[kKgG]"))) {
      return Map.of();
    }
    Map<String, Double> amounts = new HashMap<>();
    Set<String> units = new HashSet<>();
    for (String value : values) {
      Matcher amount = AMOUNT.matcher(value);
      OptionalDouble number =
          amount.matches()
              ? Quantities.number(amount.group(1).replace("_", ""))
              : OptionalDouble.empty();
      if (number.isEmpty()) {
        return Map.of();
      }
      // A lone k, M or G multiplies a plain number, as in 1,10k,1M.
      int thousands =
          amount.group(2).length() == 1
              ? "KMG".indexOf(amount.group(2).toUpperCase(Locale.ROOT)) + 1
              : 0;
      Unit unit =
          thousands > 0 ? new Unit("1", Math.pow(1000, thousands)) : Unit.parse(amount.group(2));
      amounts.put(amount.group(), number.getAsDouble() * unit.factor());
      units.add(unit.base());
    }
    return units.size() == 1 ? amounts : Map.of();
  }

  /**
   * As decimals, 3.9 and 3.10 would change places, so the order in which they were given decides.
   */
  private static boolean areRisingVersions(List<String> values) {
    if (values.size() < 2
        || !values.stream()
            .allMatch(
                value ->
                    value.matches(
                        "v?\\d{1,9}(\\.\\d{1,9}){2,}|v?[1-9]\\d{0,8}\\.(0|[1-9]\\d{0,8})"))) {
      return false;
    }
    List<int[]> versions =
        values.stream()
            .map(
                value ->
                    Arrays.stream(value.replace("v", "").split("\\.", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray())
            .toList();
    return IntStream.range(1, versions.size())
        .allMatch(i -> Arrays.compare(versions.get(i - 1), versions.get(i)) < 0);
  }
}
