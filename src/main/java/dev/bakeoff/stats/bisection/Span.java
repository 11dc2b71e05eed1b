package dev.bakeoff.stats.bisection;

import dev.bakeoff.model.History;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of a history, between the commits at two places.
 *
 * @param leg what a race showed of it; null for a branch whose ends have yet to be raced
 */
public record Span(History history, int from, int to, @Nullable Leg leg) {
  /** The commit before the change. */
  public History.Entry older() {
    return history.commits().get(from);
  }

  public History.Entry newer() {
    return history.commits().get(to);
  }

  /** The commits that may have made the change: all but {@link #older}. */
  public List<History.Entry> suspects() {
    return history.commits().subList(from + 1, to + 1);
  }

  double size() {
    return leg == null ? 0 : leg.size();
  }
}
