package dev.bakeoff.journal;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A metric in a journal.
 *
 * @param traits words, since a later release's journal may have traits that this one must skip
 */
record MetricDescription(
    String name,
    String unit,
    Metric.Better better,
    boolean exact,
    @OmitIfEmpty List<String> traits,
    @OmitIfEmpty @Nullable Double percentile) {

  static MetricDescription of(Metric metric) {
    return new MetricDescription(
        metric.name(),
        metric.unit(),
        metric.better(),
        metric.exact(),
        metric.traits().stream().map(Words::of).toList(),
        metric.percentile());
  }

  Metric metric() {
    Metric metric = new Metric(name, unit, better, exact, Set.of(), percentile);
    for (Metric.Trait trait : Metric.Trait.values()) {
      if (traits.contains(Words.of(trait))) {
        metric = metric.with(trait);
      }
    }
    return ReleasedMetrics.corrected(ReleasedMetrics.withTraits(metric));
  }
}
