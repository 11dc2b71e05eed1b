package dev.bakeoff.stats;

import dev.bakeoff.model.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of an explanation: a function whose time clearly changed. One of the project's own
 * answers for the libraries that it calls too, and for the collector.
 *
 * @param function as the contender has it, unless it is gone; or {@link Frame#WAITING}
 * @param change a share of the baseline's time
 * @param within the library function that has most of the change, if one does. For the waiting, it
 *     is the function that waits
 * @param caller the project's function through which most of the change came, if one did
 * @param inPlaceOf the functions whose work it took over, as by a renaming or by inlining. What
 *     they took is deducted from the change
 */
public record Cause(
    Frame function,
    double change,
    Interval interval,
    Presence presence,
    @Nullable Frame within,
    @Nullable Frame caller,
    List<Frame> inPlaceOf) {
  /** In whose samples the function was seen. */
  public enum Presence {
    BOTH,
    NEW,
    GONE
  }
}
