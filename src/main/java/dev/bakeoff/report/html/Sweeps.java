package dev.bakeoff.report.html;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lines across a parameter, with the places where the winner flips. */
final class Sweeps {
  private static final int MOST_STEPS = 60;

  private Sweeps() {}

  static List<Object> of(Analysis analysis) {
    List<Object> charts = new ArrayList<>();
    List<CaseResult> cases =
        analysis.cases().stream().filter(result -> !result.order().isEmpty()).toList();
    for (String parameter :
        cases.stream()
            .flatMap(result -> result.header().parameters().keySet().stream())
            .distinct()
            .filter(name -> !name.equals("benchmark"))
            .toList()) {
      Map<String, List<CaseResult>> sweeps = new LinkedHashMap<>();
      for (CaseResult result : cases) {
        Map<String, String> others = new LinkedHashMap<>(result.header().parameters());
        others.remove(parameter);
        sweeps.computeIfAbsent(CaseHeader.label(others), label -> new ArrayList<>()).add(result);
      }
      sweeps.forEach(
          (others, steps) -> {
            if (steps.size() > 1 && steps.size() <= MOST_STEPS) {
              charts.add(acrossCases(parameter, others, steps));
            }
          });
    }
    if (cases.size() == 1) {
      acrossContenders(cases.get(0)).ifPresent(charts::add);
    }
    return charts;
  }

  private static Object acrossCases(String parameter, String others, List<CaseResult> steps) {
    Metric metric = steps.get(0).primary();
    List<String> names =
        steps.stream().flatMap(step -> step.header().names().stream()).distinct().toList();
    List<Object> rows =
        Charts.series(
            names,
            name ->
                steps.stream()
                    .map(
                        step ->
                            step.order().stream()
                                .filter(contender -> contender.name().equals(name))
                                .findFirst()
                                .flatMap(contender -> Charts.meanWithBounds(contender, metric))
                                .orElse(List.of()))
                    .toList());
    List<String> labels =
        steps.stream().map(step -> step.header().parameters().getOrDefault(parameter, "")).toList();
    List<Integer> flips = new ArrayList<>();
    StringBuilder title =
        new StringBuilder(
            metric.name() + " by " + parameter + (others.isEmpty() ? "" : " at " + others));
    String leader = null;
    for (int i = 0; i < steps.size(); i++) {
      String winner = steps.get(i).winner();
      if (winner != null && leader != null && !winner.equals(leader)) {
        flips.add(i);
        title.append("; the winner flips to ").append(winner).append(" at ").append(labels.get(i));
      }
      leader = winner != null ? winner : leader;
    }
    return Charts.chart(
        "lines", title.toString(), metric, 0, "rows", rows, "labels", labels, "flips", flips);
  }

  /** With one template, the contenders are the steps of its one parameter. */
  private static Optional<Object> acrossContenders(CaseResult result) {
    List<ContenderResult> steps =
        result.contenders().ranked().stream()
            .filter(contender -> contender.header().parameters().size() == 1)
            .toList();
    List<String> labels =
        steps.stream()
            .map(contender -> contender.header().parameters().values().iterator().next())
            .toList();
    if (steps.size() < 3 || new HashSet<>(labels).size() < steps.size()) {
      return Optional.empty();
    }
    Metric metric = result.primary();
    Object row =
        Charts.row(
            metric.name(),
            0,
            steps.stream()
                .map(step -> Charts.meanWithBounds(step, metric).orElse(List.of()))
                .toList());
    return Optional.of(
        Charts.chart(
            "lines",
            metric.name() + " by " + steps.get(0).header().parameters().keySet().iterator().next(),
            metric,
            0,
            "rows",
            List.of(row),
            "labels",
            labels));
  }
}
