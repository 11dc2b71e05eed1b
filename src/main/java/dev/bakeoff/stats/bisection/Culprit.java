package dev.bakeoff.stats.bisection;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.History;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Explanation;
import java.util.List;
import java.util.stream.Stream;

/**
 * A step that was confirmed in fresh rounds. It has several suspects only where all but the last
 * are broken.
 *
 * @param race the one that confirmed it
 * @param merges those that brought it into the range, the innermost first
 */
public record Culprit(Span span, RaceResult race, List<History.Entry> merges) {
  /** Its last commit against the parent of its first. */
  public Comparison comparison() {
    return requireNonNull(race.legs().get(0).comparison());
  }

  /** They repeat its ratio, so they give it with the same interval. */
  public List<Explanation> explanations() {
    return Explanation.of(race.result()).stream().map(it -> it.restating(comparison())).toList();
  }

  Culprit mergedBy(History.Entry merge) {
    return new Culprit(span, race, Stream.concat(merges.stream(), Stream.of(merge)).toList());
  }
}
