package dev.bakeoff.plan;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.profile.Sampling;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.text.Amounts;
import java.util.Map;

/** A profiled trial of a contender whose own services are what is measured. */
final class ProfiledServers {
  /** The system counts in ticks of 10 ms, so less than this tells too little to go by. */
  private static final double TELLING_CPU_SECONDS = 0.1;

  /** Samples stand for less than all the CPU time, since the samplers need some themselves. */
  private static final double LEAST_SEEN = 0.6;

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
    Outcome outcome =
        surroundings.aroundSampled(
            sampling::environment,
            (placeholders, unused) -> trial.run(placeholders, this::begin, this::end));
    if (!outcome.ok()) {
      return Outcome.failed(
          "it failed while its services were sampled. A sampler slows a server a little, and its"
              + " signals interrupt system calls, which the server must try again (EINTR).\n"
              + outcome.reason());
    }
    // The figure is CPU time, of which waiting is no part.
    Outcome profiled = sampling.addTo(outcome, 0);
    return profiled.get(Fact.PROFILE).map(profile -> checked(profiled, profile)).orElse(profiled);
  }

  private void begin() {
    cpuBefore = surroundings.ownCpuSeconds();
    sampling.begin();
  }

  private void end() {
    sampling.end();
    cpuSeconds = surroundings.ownCpuSeconds() - cpuBefore;
  }

  /** The processes that were seen must not be blamed for the work of those that were not. */
  private Outcome checked(Outcome outcome, Profile profile) {
    if (cpuSeconds < TELLING_CPU_SECONDS || profile.total() >= LEAST_SEEN * cpuSeconds) {
      return outcome;
    }
    return Outcome.failed(
        "the samples cover only "
            + Amounts.percent(profile.total() / cpuSeconds)
            + " of its services' CPU time. Link the server dynamically, let it keep the"
            + " environment that it is given, and have it do the work in its first process.");
  }
}
