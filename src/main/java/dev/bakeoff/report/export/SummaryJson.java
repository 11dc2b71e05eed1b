package dev.bakeoff.report.export;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Gate;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Standing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The summary that scripts read. A field that does not apply is null, never absent. */
final class SummaryJson {
  private static final int FORMAT = 1;

  private SummaryJson() {}

  static String of(Analysis analysis) {
    return Json.pretty(
        Json.object(
            "format",
            FORMAT,
            "primary",
            analysis.run().question().primary(),
            "gate",
            analysis.gate() == null ? null : gate(analysis.gate()),
            "cases",
            analysis.cases().stream().map(SummaryJson::caseOf).toList()));
  }

  private static Object gate(Gate gate) {
    return Json.object(
        "limit",
        gate.limit(),
        "outcome",
        gate.decision(),
        "reason",
        GateSentences.of(gate).reason());
  }

  private static Object caseOf(CaseResult result) {
    return Json.object(
        "parameters",
        result.lineup().parameters(),
        "primary",
        result.primary().name(),
        "rounds",
        result.standings().rounds(),
        "winner",
        result.winner(),
        "contenders",
        result.standings().all().stream()
            .map(standing -> contender(standing, result.metrics()))
            .toList(),
        "comparisons",
        result.comparisons().stream().map(SummaryJson::comparison).toList(),
        "caveats",
        result.caveats().stream().map(Caveat::toJson).toList());
  }

  private static Object contender(Standing standing, List<Metric> metrics) {
    Map<String, Object> figures = new LinkedHashMap<>();
    for (Metric metric : metrics) {
      standing
          .summary(metric)
          .ifPresent(
              summary ->
                  figures.put(
                      metric.name(),
                      Json.object(
                          "unit",
                          metric.unit(),
                          "better",
                          metric.better(),
                          "mean",
                          summary.mean(),
                          "low",
                          low(summary.interval()),
                          "high",
                          high(summary.interval()),
                          "median",
                          summary.median(),
                          "stddev",
                          summary.stddev(),
                          "min",
                          summary.min(),
                          "max",
                          summary.max(),
                          "pooled",
                          Histograms.overAllRequests(standing, metric).orElse(null))));
    }
    return Json.object(
        "name",
        standing.name(),
        "status",
        standing.status(),
        "reason",
        standing.reason(),
        "trials",
        standing.trials().size(),
        "metrics",
        figures);
  }

  private static Object comparison(Comparison comparison) {
    return Json.object(
        "metric",
        comparison.metric().name(),
        "baseline",
        comparison.baseline(),
        "contender",
        comparison.contender(),
        "scale",
        comparison.scale(),
        "ratio",
        comparison.isRatio() ? comparison.estimate() : null,
        "difference",
        comparison.isRatio() ? null : comparison.estimate(),
        "low",
        low(comparison.interval()),
        "high",
        high(comparison.interval()),
        "level",
        comparison.level(),
        "verdict",
        comparison.verdict(),
        "rounds_needed",
        comparison.roundsNeeded());
  }

  private static @Nullable Double low(@Nullable Interval interval) {
    return interval == null ? null : interval.low();
  }

  private static @Nullable Double high(@Nullable Interval interval) {
    return interval == null ? null : interval.high();
  }
}
