package dev.bakeoff.journal;

import dev.bakeoff.model.Gate;
import dev.bakeoff.text.BadInput;
import org.jspecify.annotations.Nullable;

/** The line that a resumed run adds if its gate is not the one before. The last one counts. */
record GateLine(String type, Gate gate) {
  static final String TYPE = "gate";

  /** The gate of any line, which may have none, or have been edited. */
  static Gate checked(@Nullable Gate gate) {
    if (gate != null && gate.limits().stream().anyMatch(limit -> limit.share() < 0)) {
      throw new BadInput("a limit of the gate is below zero");
    }
    return gate == null ? Gate.NONE : gate;
  }
}
