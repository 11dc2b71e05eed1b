package dev.bakeoff.stats;

import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One contender's counted trials in one case.
 *
 * @param trials in round order; only the last can be other than OK
 */
public record Standing(Lineup.Entrant entrant, List<Trial> trials) {
  public String name() {
    return entrant.name();
  }

  public Status status() {
    return trials.isEmpty() ? Status.OK : trials.get(trials.size() - 1).outcome().status();
  }

  public @Nullable String reason() {
    return trials.isEmpty() ? null : trials.get(trials.size() - 1).outcome().reason();
  }

  public boolean ranked() {
    return status() == Status.OK;
  }

  boolean isThin(Metric metric) {
    for (Trial trial : trials) {
      if (trial.outcome().isThin(metric)) {
        return true;
      }
    }
    return false;
  }

  public double[] values(Metric metric) {
    double[] values = new double[trials.size()];
    int count = 0;
    for (Trial trial : trials) {
      Double value = trial.outcome().values().get(metric);
      if (value != null) {
        values[count++] = value;
      }
    }
    return Arrays.copyOf(values, count);
  }

  public Optional<Summary> summary(Metric metric) {
    double[] values = values(metric);
    String given =
        values.length == 1 ? trials.get(0).outcome().details().get(Outcome.SUMMARY) : null;
    if (given != null) {
      double[] rest = Arrays.stream(given.split(",")).mapToDouble(Double::parseDouble).toArray();
      return Optional.of(
          new Summary(
              values[0], null, rest[0], Double.isNaN(rest[1]) ? null : rest[1], rest[2], rest[3]));
    }
    return values.length == 0 ? Optional.empty() : Optional.of(Summary.of(values, metric.exact()));
  }
}
