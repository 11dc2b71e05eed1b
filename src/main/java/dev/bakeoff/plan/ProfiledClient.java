package dev.bakeoff.plan;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.service.Surroundings;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A profiled trial of a command or a function that has services. They are not sampled, and the time
 * that they take to answer is their client's waiting.
 */
final class ProfiledClient {
  private final Surroundings surroundings;
  private double cpuBefore;

  ProfiledClient(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  Outcome run(ProfiledServers.Trial trial) {
    return surroundings.aroundProfiled(
        UnaryOperator.identity(),
        (placeholders, unused) -> {
          Outcome outcome = trial.run(placeholders, () -> cpuBefore = serversCpu(), () -> {});
          Double wall = outcome.values().get(Metric.WALL_TIME);
          double served = serversCpu() - cpuBefore;
          return outcome
              .get(Fact.PROFILE)
              .map(profile -> wall == null ? profile : completed(profile, wall, served))
              .map(profile -> outcome.with(Fact.PROFILE, profile))
              .orElse(outcome);
        });
  }

  private double serversCpu() {
    return surroundings.ownCpuSeconds() + surroundings.sharedCpuSeconds();
  }

  /**
   * A server may take its client's CPU to answer. The client then queues where it would have slept,
   * and queueing is in no profile. So the servers' CPU time is waiting too, as far as the profile
   * has neither counted it nor accounted for the wall time otherwise.
   */
  static Profile completed(Profile profile, double wallSeconds, double servedSeconds) {
    double waiting =
        profile.mapped(stack -> stack.contains(Frame.WAITING) ? stack : List.of()).total();
    return profile.plus(
        List.of(Frame.WAITING), Math.min(servedSeconds - waiting, wallSeconds - profile.total()));
  }
}
