package dev.bakeoff.journal;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One trial in a journal.
 *
 * @param contender its name in the header, where no two of a case have the same
 * @param values by the name of their metric
 * @param metrics describes each metric that no earlier line has described in the same way
 */
record TrialLine(
    String type,
    int caseIndex,
    int round,
    String contender,
    Status status,
    @OmitIfEmpty @Nullable String reason,
    double elapsed,
    @OmitIfEmpty Map<String, Double> values,
    @OmitIfEmpty Map<String, String> details,
    @OmitIfEmpty List<Caveat> caveats,
    @OmitIfEmpty List<MetricDescription> metrics) {
  static final String TYPE = "trial";

  /** {@code described} holds the metrics of the earlier lines by name, and gains this line's. */
  static TrialLine of(
      int caseIndex, CaseHeader itsCase, Trial trial, Map<String, Metric> described) {
    Outcome outcome = trial.outcome();
    Map<String, Double> values = new LinkedHashMap<>();
    List<MetricDescription> metrics = new ArrayList<>();
    for (Map.Entry<Metric, Double> value : outcome.values().entrySet()) {
      Metric metric = value.getKey();
      values.put(metric.name(), value.getValue());
      if (!metric.equals(described.put(metric.name(), metric))) {
        metrics.add(MetricDescription.of(metric));
      }
    }
    return new TrialLine(
        TYPE,
        caseIndex,
        trial.round(),
        itsCase.contenders().get(trial.contender()).name(),
        outcome.status(),
        outcome.reason(),
        trial.elapsed(),
        values,
        Details.of(outcome.evidence()),
        outcome.caveats(),
        metrics);
  }

  /** {@code described} holds the metrics of the earlier lines by name, and gains this line's. */
  Trial trial(int id, Map<String, Metric> described, String kind) {
    for (MetricDescription description : metrics) {
      Metric metric = description.metric();
      // Release 0.1.0 did not mark it, and under another kind the name is the user's own.
      boolean share = kind.equals(StudyHeader.LOAD) && metric.name().equals("error_rate");
      described.put(description.name(), share ? metric.with(Metric.Trait.SHARE) : metric);
    }
    Map<Metric, Double> measured = new LinkedHashMap<>();
    for (Map.Entry<String, Double> value : values.entrySet()) {
      Metric metric = described.get(value.getKey());
      if (metric == null) {
        throw new BadInput("the metric \"" + value.getKey() + "\" is never described");
      }
      if (!value.getValue().isNaN()) {
        measured.put(metric, value.getValue());
      }
    }
    // Compact copies let a journal of 100,000 trials fit in a small heap.
    Outcome outcome =
        new Outcome(status, reason, measured, List.copyOf(caveats), Details.evidence(details));
    return new Trial(round, id, elapsed, outcome);
  }
}
