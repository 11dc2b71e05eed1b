package dev.bakeoff.service;

import dev.bakeoff.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The servers that a contender needs, as far as the contender is concerned. */
public interface Surroundings {
  Surroundings NONE = new Surroundings() {};

  /** A trial that is given its ports and folders, and says when its warm-up is over. */
  interface Work {
    Outcome run(Map<String, String> placeholders, Runnable measuring);
  }

  /** The placeholders that hold for the whole case; those of each trial have sample values. */
  default Map<String, String> placeholders() {
    return Map.of();
  }

  /** Makes sure that the shared servers are up; returns the reason if they are not. */
  default Optional<String> awaitShared() {
    return Optional.empty();
  }

  /** Keeps the contender's own servers stopped while its trial waits for a turn. */
  default void stopDuring(Runnable waiting) {
    waiting.run();
  }

  /**
   * Says that the trial's slices are over. Its memory is sampled no further, since pages that it
   * shares with its rivals' servers would count for more as those end.
   */
  default void slicesEnded() {}

  /** Runs a trial with the contender's own servers up, and adds their metrics. */
  default Outcome around(Work work) {
    return work.run(placeholders(), () -> {});
  }

  /**
   * Runs a profiled trial with the contender's own servers up. They get no metrics, and the logs of
   * those that it starts do not replace those of the timed trials.
   *
   * @param samplers adds to a service's variables
   */
  default Outcome aroundProfiled(UnaryOperator<Map<String, String>> samplers, Work work) {
    return around(work);
  }

  /** Stops those of the contender's own servers that are kept from trial to trial. */
  default void stopKept() {}

  /** The ids of all the processes of the contender's own servers. */
  default List<Integer> ownProcesses() {
    return List.of();
  }

  /** The CPU time so far of its own servers and the shared ones. */
  default double cpuSeconds() {
    return 0;
  }
}
