package dev.bakeoff.stats.bisection;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Change that is spread over a range, with no step among it that could be named.
 *
 * @param ratio all of it together
 * @param mostInOneSpan as a factor above 1, the most that any of the stretches left can hold
 */
public record Creep(double ratio, double mostInOneSpan) {
  /**
   * The creep in the spans that were not followed, if they surely add up to one.
   *
   * @param unexplained the change between the ends if there is no culprit, and otherwise null
   */
  static Optional<Creep> of(List<Span> rest, @Nullable Leg unexplained, double margin) {
    List<Leg> legs = rest.stream().map(span -> requireNonNull(span.leg())).toList();
    double size = legs.stream().mapToDouble(Leg::size).sum();
    double reach = Math.sqrt(legs.stream().mapToDouble(leg -> Math.pow(leg.sureReach(), 2)).sum());
    boolean adds =
        unexplained == null
            ? Math.abs(size) > Math.max(reach, Math.log1p(margin))
            : size / unexplained.size() >= 0.5;
    double most = legs.stream().mapToDouble(leg -> leg.magnitude() + leg.reach()).max().orElse(0);
    return adds && legs.stream().noneMatch(leg -> leg.state() == Leg.State.IN_DOUBT)
        ? Optional.of(new Creep(Math.exp(size), Math.exp(most)))
        : Optional.empty();
  }
}
