package dev.bakeoff.engine;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Trial;
import java.util.List;
import java.util.function.Supplier;

/** Looks at what the trials of a case do, and may repeat them or end the study. */
public interface TrialGuard {
  TrialGuard NONE = new TrialGuard() {};

  /** Runs a whole trial, or a sliced round, of these contenders. Nothing is recorded before. */
  default List<Trial> around(List<String> contenders, Supplier<List<Trial>> trials) {
    return trials.get();
  }

  /** What it has seen, when the case ends. */
  default List<Caveat> caveats() {
    return List.of();
  }
}
