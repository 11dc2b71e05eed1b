package dev.bakeoff.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Where the time of a trial, or of several, went.
 *
 * @param seconds by stack. A stack begins with its outermost function, and is never empty
 */
public record Profile(Map<List<Frame>, Double> seconds) {
  public static final Profile EMPTY = new Profile(Map.of());

  public double total() {
    return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public static Profile sum(List<Profile> parts) {
    Map<List<Frame>, Double> sum = new LinkedHashMap<>();
    parts.forEach(
        part -> part.seconds.forEach((stack, time) -> sum.merge(stack, time, Double::sum)));
    return new Profile(sum);
  }

  /** This profile with each stack rewritten. One that becomes empty is left out. */
  public Profile mapped(UnaryOperator<List<Frame>> rewrite) {
    Map<List<Frame>, Double> mapped = new LinkedHashMap<>();
    seconds.forEach((stack, time) -> mapped.merge(rewrite.apply(stack), time, Double::sum));
    mapped.remove(List.<Frame>of());
    return new Profile(mapped);
  }

  /** This profile with more time in one stack. */
  public Profile plus(List<Frame> stack, double time) {
    return time > 0 ? sum(List.of(this, new Profile(Map.of(stack, time)))) : this;
  }
}
