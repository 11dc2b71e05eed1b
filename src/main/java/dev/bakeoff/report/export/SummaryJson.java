package dev.bakeoff.report.export;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.RegressionGate;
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
            analysis.run().study().primary(),
            "gate",
            analysis.gate() == null ? null : gate(analysis.gate()),
            "cases",
            analysis.cases().stream().map(SummaryJson::caseOf).toList()));
  }

  private static Object gate(RegressionGate gate) {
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
        result.header().parameters(),
        "primary",
        result.primary().name(),
        "rounds",
        result.contenders().rounds(),
        "winner",
        result.winner(),
        "contenders",
        result.contenders().all().stream()
            .map(contender -> contender(contender, result.metrics()))
            .toList(),
        "comparisons",
        result.comparisons().stream().map(SummaryJson::comparison).toList(),
        "caveats",
        result.caveats().stream().map(Caveat::toJson).toList());
  }

  private static Object contender(ContenderResult contender, List<Metric> metrics) {
    Map<String, Object> figures = new LinkedHashMap<>();
    for (Metric metric : metrics) {
      contender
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
                          Histograms.overAllRequests(contender, metric).orElse(null))));
    }
    return Json.object(
        "name",
        contender.name(),
        "status",
        contender.status(),
        "reason",
        contender.reason(),
        "trials",
        contender.trials().size(),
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
