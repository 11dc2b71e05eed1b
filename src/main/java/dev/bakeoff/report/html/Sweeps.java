package dev.bakeoff.report.html;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Series;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Charts across a parameter. Only one whose values are amounts gets lines, and flips of the winner.
 */
final class Sweeps {
  private static final int MOST_FLIPS_NAMED = 3;
  private static final Pattern AMOUNT =
      Pattern.compile("([-+]?[\\d.]+(?:[eE][-+]?\\d+)?) ?([A-Za-zµ%/]*)");

  private final StudyHeader study;
  private final String parameter;
  private final List<CaseResult> steps;
  private final boolean ordered;

  private Sweeps(StudyHeader study, String parameter, List<CaseResult> cases) {
    this.study = study;
    this.parameter = parameter;
    Optional<List<CaseResult>> sorted = inOrder(cases, this::valueAt);
    steps = sorted.orElse(cases);
    ordered = sorted.isPresent();
  }

  static List<Object> of(Analysis analysis) {
    List<Object> charts = new ArrayList<>();
    List<CaseResult> cases = analysis.cases();
    Set<String> parameters = new LinkedHashSet<>();
    cases.forEach(result -> parameters.addAll(result.header().parameters().keySet()));
    parameters.remove("benchmark");
    for (String parameter : parameters) {
      Map<String, List<CaseResult>> sweeps = new LinkedHashMap<>();
      for (CaseResult result : cases) {
        Map<String, String> others = new LinkedHashMap<>(result.header().parameters());
        if (others.remove(parameter) != null) {
          sweeps.computeIfAbsent(CaseHeader.label(others), label -> new ArrayList<>()).add(result);
        }
      }
      sweeps.forEach(
          (others, steps) -> {
            if (steps.size() > 1 && steps.stream().anyMatch(step -> !step.order().isEmpty())) {
              charts.add(new Sweeps(analysis.run().study(), parameter, steps).chart(others));
            }
          });
    }
    if (cases.size() == 1) {
      acrossContenders(cases.get(0)).ifPresent(charts::add);
    }
    return charts;
  }

  private String valueAt(CaseResult step) {
    return step.header().parameters().getOrDefault(parameter, "");
  }

  /** The steps from the least value to the greatest; empty unless all are amounts of one sort. */
  private static <T> Optional<List<T>> inOrder(List<T> steps, Function<T, String> valueOf) {
    List<String> values = steps.stream().map(valueOf).toList();
    if (areRisingVersions(values)) {
      return Optional.of(steps);
    }
    // Beside a plain number, 500m may be thousandths as well as millions.
    if (values.stream().anyMatch(value -> value.matches("[\\d.]+m"))
        && values.stream().anyMatch(value -> value.matches("[\\d.]+"))
        && values.stream().noneMatch(value -> value.matches("[\\d.]+[kKgG]"))) {
      return Optional.empty();
    }
    Map<String, Double> amounts = new HashMap<>();
    Set<String> units = new HashSet<>();
    for (T step : steps) {
      Matcher amount = AMOUNT.matcher(valueOf.apply(step));
      OptionalDouble number =
          amount.matches() ? Quantities.number(amount.group(1)) : OptionalDouble.empty();
      if (number.isEmpty()) {
        return Optional.empty();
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
    return units.size() == 1
        ? Optional.of(
            steps.stream()
                .sorted(
                    Comparator.comparingDouble(
                        step -> requireNonNull(amounts.get(valueOf.apply(step)))))
                .toList())
        : Optional.empty();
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

  private Object chart(String others) {
    Metric metric =
        steps.stream().filter(step -> !step.order().isEmpty()).findFirst().orElseThrow().primary();
    List<Series> series = Series.of(study, steps);
    List<Charts.Row> rows = new ArrayList<>();
    for (Series each : series) {
      List<List<Double>> points =
          each.steps().stream()
              .map(
                  step ->
                      step.filter(ContenderResult::ranked)
                          .flatMap(contender -> Charts.meanWithBounds(contender, metric))
                          .orElse(List.of()))
              .toList();
      rows.add(new Charts.Row(each.name(), rows.size(), points));
    }
    List<String> labels = steps.stream().map(this::valueAt).toList();
    Map<Integer, String> flips = ordered ? flips(series) : Map.of();
    List<String> remarks =
        new ArrayList<>(
            Words.firstFew(
                flips.entrySet().stream()
                    .map(
                        flip ->
                            "the winner flips to "
                                + flip.getValue()
                                + " at "
                                + labels.get(flip.getKey()))
                    .toList(),
                MOST_FLIPS_NAMED));
    if (steps.stream().anyMatch(step -> step.order().size() < step.contenders().all().size())) {
      remarks.add("a contender has no point where it was not ranked");
    }
    remarks.add(0, metric.name() + " by " + parameter + (others.isEmpty() ? "" : " at " + others));
    Map<String, String> shortened = ShortNames.byName(labels, 18);
    return Charts.chart(
        "lines",
        String.join("; ", remarks),
        metric,
        rows,
        "labels",
        labels,
        "shortLabels",
        labels.stream().map(shortened::get).toList(),
        "flips",
        List.copyOf(flips.keySet()),
        "unordered",
        !ordered);
  }

  /** By step, the new winner. It counts only if it has now beaten a leader that had beaten it. */
  private Map<Integer, String> flips(List<Series> series) {
    Map<Integer, String> flips = new LinkedHashMap<>();
    int leader = -1;
    int ledAt = -1;
    for (int step = 0; step < steps.size(); step++) {
      int winner = winnerAt(series, step);
      if (winner < 0 || (leader >= 0 && !isRanked(series.get(leader), step))) {
        continue;
      }
      if (leader >= 0 && winner != leader && isRanked(series.get(winner), ledAt)) {
        flips.put(step, series.get(winner).name());
      }
      leader = winner;
      ledAt = step;
    }
    return flips;
  }

  private int winnerAt(List<Series> series, int step) {
    String winner = steps.get(step).winner();
    return IntStream.range(0, series.size())
        .filter(
            i ->
                series
                    .get(i)
                    .steps()
                    .get(step)
                    .filter(each -> each.name().equals(winner))
                    .isPresent())
        .findFirst()
        .orElse(-1);
  }

  private static boolean isRanked(Series series, int step) {
    return series
        .steps()
        .get(step)
        .filter(each -> each.ranked() && !each.trials().isEmpty())
        .isPresent();
  }

  /** With one template, the contenders are the steps of its one parameter. */
  private static Optional<Object> acrossContenders(CaseResult result) {
    Function<ContenderResult, String> valueOf =
        contender -> contender.header().parameters().values().iterator().next();
    List<ContenderResult> steps =
        inOrder(
                result.contenders().all().stream()
                    .filter(contender -> contender.header().parameters().size() == 1)
                    .toList(),
                valueOf)
            .orElse(List.of());
    List<String> labels = steps.stream().map(valueOf).toList();
    if (steps.size() < 3 || new HashSet<>(labels).size() < steps.size()) {
      return Optional.empty();
    }
    Metric metric = result.primary();
    List<List<Double>> points =
        steps.stream()
            .map(
                step ->
                    Charts.meanWithBounds(step, metric)
                        .filter(unused -> step.ranked())
                        .orElse(List.of()))
            .toList();
    String title =
        metric.name() + " by " + steps.get(0).header().parameters().keySet().iterator().next();
    return Optional.of(
        Charts.chart(
            "lines",
            title,
            metric,
            List.of(new Charts.Row(metric.name(), 0, points)),
            "labels",
            labels));
  }
}
