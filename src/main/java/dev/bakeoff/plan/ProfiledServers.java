package dev.bakeoff.plan;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.profile.Sampling;
import dev.bakeoff.service.Surroundings;
import java.util.Map;

/** A profiled trial of a contender whose own services are what is measured. */
final class ProfiledServers {
  private final Surroundings surroundings;
  private final Sampling sampling;
  private double cpuBefore;
  private double cpuSeconds;

  /** A trial that says when the measured part of its work begins and ends. */
  interface Trial {
    Outcome run(Map<String, String> placeholders, Runnable warmedUp, Runnable measured);
  }

  ProfiledServers(Surroundings surroundings, Sampling sampling) {
    this.surroundings = surroundings;
    this.sampling = sampling;
  }

  Outcome run(Trial trial) {
    // A sampler starts with its process, and is read once that has ended, so none can be kept.
    surroundings.stopKept();
    Outcome outcome =
        surroundings.aroundProfiled(
            sampling::environment,
            (placeholders, unused) -> trial.run(placeholders, this::begin, this::end));
    surroundings.stopKept();
    if (!outcome.ok()) {
      return Outcome.failed(
          "it failed only while it was sampled; see \"Servers\" in docs/samplers.md.\n"
              + outcome.reason());
    }
    // The figure is CPU time, of which waiting is no part.
    return sampling.addTo(outcome, 0, cpuSeconds);
  }

  private void begin() {
    cpuBefore = surroundings.ownCpuSeconds();
    sampling.begin();
  }

  private void end() {
    sampling.end();
    cpuSeconds = surroundings.ownCpuSeconds() - cpuBefore;
    sampling.awaitWritten();
  }
}
