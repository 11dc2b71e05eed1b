package dev.bakeoff.testing;

import dev.bakeoff.model.Gate;
import java.util.List;

/** Gates for tests. */
public final class Gates {
  public static final Gate FIVE_PERCENT = Gate.onPrimary(0.05, false, false);

  private Gates() {}

  public static Gate of(Gate.Limit... limits) {
    return new Gate(List.of(limits), false, false);
  }
}
