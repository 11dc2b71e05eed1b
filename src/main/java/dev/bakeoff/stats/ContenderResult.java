package dev.bakeoff.stats;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One contender's counted trials in one case.
 *
 * @param trials in round order; only the last can be other than OK
 * @param invalidity the caveat, if any, for which its figures are not of the work that was meant
 */
public record ContenderResult(
    ContenderHeader header, List<Trial> trials, @Nullable Caveat invalidity) {
  public ContenderResult(ContenderHeader header, List<Trial> trials) {
    this(header, trials, null);
  }

  public String name() {
    return header.name();
  }

  public Status status() {
    if (invalidity != null) {
      return Status.INVALID;
    }
    return trials.isEmpty() ? Status.OK : trials.get(trials.size() - 1).outcome().status();
  }

  public @Nullable String reason() {
    if (invalidity != null) {
      return invalidity.message() + " To rank it anyway, add --accept " + invalidity.code() + ".";
    }
    return trials.isEmpty() ? null : trials.get(trials.size() - 1).outcome().reason();
  }

  /** Present if it lacks or skipped a suite's benchmark. */
  public Optional<Absence> absence() {
    return trials.isEmpty()
        ? Optional.empty()
        : trials.get(trials.size() - 1).outcome().get(Fact.ABSENCE);
  }

  /** The caveats of its trials, as caveats about this contender. */
  Stream<Caveat> caveats() {
    return trials.stream()
        .flatMap(trial -> trial.outcome().caveats().stream())
        .map(caveat -> new Caveat(caveat.code(), name(), caveat.message()));
  }

  public boolean ranked() {
    return status() == Status.OK;
  }

  /** The round of its last trial, or 0. */
  public int lastRound() {
    return trials.isEmpty() ? 0 : trials.get(trials.size() - 1).round();
  }

  /** As it was at the end of a round. */
  ContenderResult upTo(int round) {
    int count = Math.min(round, trials.size());
    while (count > 0 && trials.get(count - 1).round() > round) {
      count--;
    }
    return new ContenderResult(header, trials.subList(0, count), invalidity);
  }

  boolean isThin(Metric metric) {
    for (Trial trial : trials) {
      if (trial.outcome().isThin(metric)) {
        return true;
      }
    }
    return false;
  }

  /**
   * The value of one of its trials, or null if there is none that counts. Every figure, ranking and
   * comparison reads its values here.
   */
  @Nullable Double value(Trial trial, Metric metric) {
    return trial.outcome().is(Fact.LEFT_OUT) ? null : trial.outcome().values().get(metric);
  }

  public double[] values(Metric metric) {
    double[] values = new double[trials.size()];
    int count = 0;
    for (Trial trial : trials) {
      Double value = value(trial, metric);
      if (value != null) {
        values[count++] = value;
      }
    }
    return Arrays.copyOf(values, count);
  }

  /** The round of each of those values. */
  public int[] rounds(Metric metric) {
    return Samples.paired(this, this, metric).rounds;
  }

  /** The values of the first metric with this trait; none if no trial has such a metric. */
  double[] values(Metric.Trait trait) {
    for (Trial trial : trials) {
      for (Metric metric : trial.outcome().values().keySet()) {
        if (metric.is(trait)) {
          return values(metric);
        }
      }
    }
    return new double[0];
  }

  public Optional<Summary> summary(Metric metric) {
    double[] values = values(metric);
    if (values.length == 0) {
      return Optional.empty();
    }
    return reported(metric)
        .map(ReportedSummary::summary)
        .or(() -> Optional.of(Summary.of(values, metric.exact())));
  }

  /** Present where an imported file has a summary of the metric in place of its samples. */
  Optional<ReportedSummary> reported(Metric metric) {
    return trials.isEmpty()
        ? Optional.empty()
        : ReportedSummary.in(trials.get(0).outcome(), metric);
  }

  /** The count, mean and variance of the metric, which must have a value. */
  Sample sample(Metric metric) {
    return reported(metric).map(ReportedSummary::sample).orElseGet(() -> Sample.of(values(metric)));
  }
}
