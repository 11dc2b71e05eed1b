package dev.bakeoff.report.chart;

import dev.bakeoff.io.CamelCase;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Leads;
import dev.bakeoff.stats.Series;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Charts across a parameter. Only one whose values have an order gets lines and flips. */
@CamelCase
public final class Sweeps {
  private static final int MOST_NAMED = 3;

  private final ParameterValues values;
  private final List<Charts.Row> rows = new ArrayList<>();

  /** These two hold pairs of a row and a step. */
  private final List<List<Integer>> overloaded = new ArrayList<>();

  private final List<List<Integer>> missing = new ArrayList<>();

  /** By a phrase such as "a failed", the values at which it is true. */
  private final Map<String, List<String>> troubles = new LinkedHashMap<>();

  record Data(
      String parameter,
      List<String> labels,
      List<String> shortLabels,
      List<Double> amounts,
      boolean unordered,
      List<Integer> flips,
      List<List<Integer>> overloaded,
      List<List<Integer>> missing) {}

  private Sweeps(ParameterValues values) {
    this.values = values;
  }

  public static List<Chart> of(Analysis analysis) {
    List<Chart> charts = new ArrayList<>();
    List<CaseResult> cases = analysis.cases();
    Set<String> parameters = new LinkedHashSet<>();
    cases.forEach(result -> parameters.addAll(result.header().parameters().keySet()));
    parameters.remove(CaseLabels.BENCHMARK);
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
            if (steps.size() > 1 && steps.stream().anyMatch(Sweeps::hasPoints)) {
              charts.add(acrossCases(analysis, parameter, others, steps));
            }
          });
    }
    if (cases.size() == 1) {
      acrossContenders(cases.get(0)).ifPresent(charts::add);
    }
    return charts;
  }

  private static Chart acrossCases(
      Analysis analysis, String parameter, String others, List<CaseResult> cases) {
    Function<CaseResult, String> valueOf =
        result -> result.header().parameters().getOrDefault(parameter, "");
    ParameterValues values = ParameterValues.of(cases.stream().map(valueOf).toList());
    List<CaseResult> steps = inOrder(cases, valueOf, values);
    Metric metric = steps.stream().filter(Sweeps::hasPoints).findFirst().orElseThrow().primary();
    List<Series> series = Series.of(analysis.run().study(), steps);
    Sweeps sweep = new Sweeps(values);
    series.forEach(each -> sweep.add(each, metric));
    return sweep.chart(
        metric.name() + " by " + parameter + (others.isEmpty() ? "" : " at " + others),
        metric,
        parameter,
        values.ordered()
            ? new Leads(analysis.cases().size()).flips(steps, series, metric)
            : List.of());
  }

  /** With one template, the contenders are the steps of its one parameter. */
  private static Optional<Chart> acrossContenders(CaseResult result) {
    Function<ContenderResult, Map<String, String>> own =
        contender -> {
          Map<String, String> parameters = new LinkedHashMap<>(contender.header().parameters());
          parameters.keySet().removeAll(result.header().parameters().keySet());
          return parameters;
        };
    Function<ContenderResult, String> valueOf =
        contender -> own.apply(contender).values().iterator().next();
    List<ContenderResult> contenders =
        result.contenders().all().stream()
            .filter(contender -> own.apply(contender).size() == 1)
            .toList();
    ParameterValues values = ParameterValues.of(contenders.stream().map(valueOf).toList());
    if (!values.ordered()
        || !hasPoints(result)
        || contenders.size() < 3
        || new HashSet<>(values.labels()).size() < contenders.size()) {
      return Optional.empty();
    }
    Metric metric = result.primary();
    String parameter = own.apply(contenders.get(0)).keySet().iterator().next();
    Sweeps sweep = new Sweeps(values);
    List<ContenderResult> steps = inOrder(contenders, valueOf, values);
    sweep.add(new Series("the contender", steps.stream().map(Optional::of).toList()), metric);
    return Optional.of(
        sweep.chart(metric.name() + " by " + parameter, metric, parameter, List.of()));
  }

  private static <T> List<T> inOrder(
      List<T> steps, Function<T, String> valueOf, ParameterValues values) {
    return steps.stream()
        .sorted(Comparator.comparingInt(step -> values.labels().indexOf(valueOf.apply(step))))
        .toList();
  }

  private static boolean hasPoints(CaseResult step) {
    return !step.order().isEmpty()
        || step.contenders().all().stream().anyMatch(Sweeps::isOverloaded);
  }

  /** Such a point is drawn although it is invalid, since it shows where a server gives way. */
  private static boolean isOverloaded(ContenderResult contender) {
    return (contender.ranked() || contender.status() == Status.INVALID)
        && contender.trials().stream()
            .flatMap(trial -> trial.outcome().caveats().stream())
            .anyMatch(caveat -> caveat.is(CaveatCode.OVERLOADED));
  }

  private void add(Series series, Metric metric) {
    List<List<Double>> points = new ArrayList<>();
    for (Optional<ContenderResult> step : series.steps()) {
      step.ifPresent(contender -> noteTrouble(series.name(), contender, points.size()));
      points.add(
          step.filter(contender -> contender.ranked() || isOverloaded(contender))
              .flatMap(contender -> Charts.meanWithBounds(contender, metric))
              .orElse(List.of()));
    }
    rows.add(new Charts.Row(series.name(), rows.size(), points));
  }

  private void noteTrouble(String name, ContenderResult contender, int step) {
    String trouble;
    if (isOverloaded(contender)) {
      overloaded.add(List.of(rows.size(), step));
      trouble = " is overloaded (hollow)";
    } else if (!contender.ranked()) {
      missing.add(List.of(rows.size(), step));
      trouble = " " + Sentences.predicate(contender.status()) + " (✕)";
    } else {
      return;
    }
    troubles
        .computeIfAbsent(name + trouble, unused -> new ArrayList<>())
        .add(values.labels().get(step));
  }

  private String inWords(Leads.Flip flip) {
    return (flip.winner() == null
            ? flip.fallen() + " loses its lead"
            : "the winner flips to " + flip.winner())
        + " at "
        + values.labels().get(flip.step());
  }

  private Chart chart(String subject, Metric metric, String parameter, List<Leads.Flip> flips) {
    List<String> remarks = new ArrayList<>(List.of(subject));
    remarks.addAll(Words.firstFew(flips.stream().map(this::inWords).toList(), MOST_NAMED));
    remarks.addAll(
        Words.firstFew(
            troubles.entrySet().stream()
                .map(
                    each ->
                        each.getKey()
                            + " at "
                            + String.join(", ", Words.firstFew(each.getValue(), MOST_NAMED)))
                .toList(),
            MOST_NAMED));
    Map<String, String> shortened = ShortNames.byName(values.labels(), 18);
    return Charts.chart(
        Chart.Type.LINES,
        String.join("; ", remarks),
        metric,
        rows,
        new Data(
            Text.printable(parameter),
            values.labels().stream().map(Text::printable).toList(),
            values.labels().stream().map(shortened::get).toList(),
            values.amounts(),
            !values.ordered(),
            flips.stream().map(Leads.Flip::step).toList(),
            overloaded,
            missing));
  }
}
