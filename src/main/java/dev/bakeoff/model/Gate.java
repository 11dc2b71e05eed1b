package dev.bakeoff.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The regressions that a study must not show.
 *
 * @param limits none if the study has no gate. All must hold, so of several on the same figure only
 *     the strictest is kept
 * @param failIfUndecided whether a gate that can neither pass nor trip changes the exit code
 * @param allowNotInterleaved whether it may judge samples that were not interleaved
 */
public record Gate(List<Limit> limits, boolean failIfUndecided, boolean allowNotInterleaved) {
  public static final Gate NONE = new Gate(List.of(), false, false);

  public Gate {
    List<Limit> strictest = new ArrayList<>();
    for (Limit limit : limits) {
      if (strictest.stream().noneMatch(limit::isOnSameFigure)) {
        strictest.add(limit);
      }
      strictest.replaceAll(
          kept -> kept.isOnSameFigure(limit) && limit.share < kept.share ? limit : kept);
    }
    limits = List.copyOf(strictest);
  }

  /**
   * How much worse than its baseline a contender may be.
   *
   * @param metric null for the primary metric of each case
   * @param request the one request of a mix or a scenario that it is about; null for the whole
   * @param share of the baseline's value
   */
  public record Limit(@Nullable String metric, @Nullable String request, double share) {
    public boolean isOnSameFigure(Limit other) {
      return Objects.equals(metric, other.metric) && Objects.equals(request, other.request);
    }

    /** The share with all the digits that its user gave, such as 12.5%. */
    public String percent() {
      BigDecimal percent = BigDecimal.valueOf(share * 100).round(new MathContext(12));
      return percent.stripTrailingZeros().toPlainString() + "%";
    }

    /** As {@code --fail-if-worse} takes it. */
    public String text() {
      return (metric == null ? "" : metric + (request == null ? "" : "@" + request) + "=")
          + percent();
    }
  }

  /** A gate with one limit, on the primary metric. */
  public static Gate onPrimary(double share, boolean failIfUndecided, boolean allowNotInterleaved) {
    return new Gate(List.of(new Limit(null, null, share)), failIfUndecided, allowNotInterleaved);
  }

  public boolean isSet() {
    return !limits.isEmpty();
  }

  /** Whether it has a limit on the primary metric, which has this name. */
  public boolean limitsPrimary(String name) {
    return metrics().contains(name) || limits.stream().anyMatch(limit -> limit.metric == null);
  }

  /** The metrics that its limits name, but for those of single requests. */
  public List<String> metrics() {
    return limits.stream()
        .filter(limit -> limit.request == null)
        .map(Limit::metric)
        .filter(Objects::nonNull)
        .toList();
  }
}
