package dev.bakeoff.plan;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.SampledServers;
import dev.bakeoff.profile.Sampling;
import dev.bakeoff.service.Surroundings;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A profiled trial of a contender that has services. Either they are sampled, or their client. */
final class ProfiledServices {
  private final Surroundings surroundings;
  private final Trial trial;
  private double cpuBefore;
  private double cpuAfter;

  /** A trial that says when the measured part of its work begins and ends. */
  interface Trial {
    Outcome run(Map<String, String> placeholders, Runnable warmedUp, Runnable measured);
  }

  ProfiledServices(Surroundings surroundings, Trial trial) {
    this.surroundings = surroundings;
    this.trial = trial;
  }

  /** A sampler starts with its process, and is read once that has ended, so none can be kept. */
  Outcome sampleServers(RunContext context, int round) {
    try (Sampling sampling = Sampling.ofServers(context, round)) {
      SampledServers servers = new SampledServers(sampling, surroundings::ownProcesses);
      surroundings.stopKept();
      Outcome outcome =
          surroundings.aroundProfiled(
              sampling::environment,
              (placeholders, unused) -> trial.run(placeholders, servers::begin, servers::end));
      surroundings.stopKept();
      return outcome.ok()
          ? servers.addTo(outcome)
          : Outcome.failed(
              "it failed while it was sampled (see \"Servers\" in docs/samplers.md): "
                  + outcome.reason());
    }
  }

  /** The trial samples its command or function, for which the servers' answers are waiting. */
  Outcome sampleClient() {
    return surroundings.aroundProfiled(
        UnaryOperator.identity(),
        (placeholders, unused) -> {
          Outcome outcome =
              trial.run(
                  placeholders,
                  () -> cpuBefore = surroundings.cpuSeconds(),
                  () -> cpuAfter = surroundings.cpuSeconds());
          double served = cpuAfter - cpuBefore;
          Double wall = outcome.values().get(Metric.WALL_TIME);
          Profile profile = outcome.get(Fact.PROFILE).orElse(null);
          return profile == null || wall == null
              ? outcome
              : outcome.with(Fact.PROFILE, withServersTurns(profile, wall, served));
        });
  }

  /**
   * A server may take its client's CPU to answer. The client then queues where it would have slept,
   * and queueing is in no profile. So the servers' CPU time is waiting too, as far as the profile
   * has neither counted it nor accounted for the wall time otherwise.
   */
  static Profile withServersTurns(Profile profile, double wallSeconds, double servedSeconds) {
    double waiting =
        profile.mapped(stack -> stack.contains(Frame.WAITING) ? stack : List.of()).total();
    return profile.plus(
        List.of(Frame.WAITING), Math.min(servedSeconds - waiting, wallSeconds - profile.total()));
  }
}
