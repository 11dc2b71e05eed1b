package dev.bakeoff.kind.load;

import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.stats.Percentiles;
import java.util.List;
import java.util.stream.Stream;

/**
 * Chooses the metric that decides a study of load. Where the usual one is a percentile and a case
 * has too few requests for it, the mean decides that case instead.
 */
final class PrimaryMetric {
  private final Metric usual;
  private final boolean chosenByUser;
  private final boolean allThin;

  PrimaryMetric(List<CaseSpec> cases, Options study) {
    List<Pace> paces = cases.stream().flatMap(PrimaryMetric::paces).toList();
    if (cases.stream()
        .flatMap(spec -> spec.contenders().stream())
        .anyMatch(each -> each.options().get(LoadOptions.FIND_MAX_RATE))) {
      usual = LoadMetrics.MAX_RATE;
    } else if (paces.stream().anyMatch(Pace::burst)) {
      usual = LoadMetrics.MAX;
    } else {
      usual =
          paces.stream().anyMatch(pace -> pace.rate() > 0)
              ? LoadMetrics.P99
              : LoadMetrics.THROUGHPUT;
    }
    chosenByUser = study.has(StudyOptions.PRIMARY);
    allThin = cases.stream().allMatch(this::isThin);
  }

  private static Stream<Pace> paces(CaseSpec spec) {
    return spec.contenders().stream().map(contender -> Pace.of(contender.options()));
  }

  private boolean isThin(CaseSpec spec) {
    return paces(spec).anyMatch(pace -> Percentiles.isThin(usual, pace.plannedRequests()));
  }

  /** The percentiles that {@code --primary}, the gate and {@code --tradeoff} name. */
  static List<Metric> percentiles(StudyPlan plan) {
    return Stream.concat(
            plan.deciding().stream(), StudyOptions.tradeoff(plan.study().options()).stream())
        .flatMap(name -> Percentiles.named(name).stream())
        .toList();
  }

  /** The study's primary, unless the user names another. */
  String ofStudy() {
    return (allThin ? LoadMetrics.MEAN : usual).name();
  }

  /** A metric that the user chose is never replaced: where it is thin, it gets no verdict. */
  CaseHeader applyTo(CaseHeader header, CaseSpec spec) {
    if (chosenByUser) {
      return header.asChosen();
    }
    if (!isThin(spec)) {
      return header;
    }
    return header
        .decidedBy(allThin ? null : LoadMetrics.MEAN.name())
        .with(
            CaveatCode.THIN_PERCENTILE.general(
                "A trial has under 10 requests beyond latency_p99, so latency_mean decides instead."
                    + " Raise --duration until a trial has 1,000 requests."));
  }
}
