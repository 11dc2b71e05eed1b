package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.CpuClock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The processes of one trial's servers, whose samples are held against the CPU time that the system
 * counted. Those that were sampled must not be blamed for the work of those that were not.
 */
public final class SampledServers {
  /** A process that only waits uses less than this, even with a sampler's own thread in it. */
  private static final double IDLE_SECONDS = 0.02;

  private record Used(String program, double cpuSeconds) {}

  private final Sampling sampling;
  private final Supplier<List<Integer>> processes;
  private final Map<Integer, Double> atBegin = new HashMap<>();
  private final Map<Long, Used> used = new HashMap<>();
  private double allAtBegin;
  private double cpuSeconds;

  public SampledServers(Sampling sampling, Supplier<List<Integer>> processes) {
    this.sampling = sampling;
    this.processes = processes;
  }

  /** Says that the measured load begins now. */
  public void begin() {
    List<Integer> pids = processes.get();
    pids.forEach(pid -> atBegin.put(pid, CpuClock.secondsOf(pid)));
    allAtBegin = Proc.cpuSeconds(pids);
    sampling.begin();
  }

  /** Says that it has just ended, and returns once the servers may be stopped. */
  public void end() {
    sampling.end();
    List<Integer> pids = processes.get();
    cpuSeconds = Proc.cpuSeconds(pids) - allAtBegin;
    for (int pid : pids) {
      double seconds = CpuClock.secondsOf(pid) - atBegin.getOrDefault(pid, 0.0);
      if (seconds > IDLE_SECONDS) {
        used.put((long) pid, new Used(Proc.name(pid), seconds));
      }
    }
    sampling.awaitWritten();
  }

  /** Adds the profile, or fails the trial. The figure is CPU time, so waiting is no part of it. */
  public Outcome addTo(Outcome outcome) {
    return sampling.judge(seen -> addTo(outcome, seen));
  }

  private Outcome addTo(Outcome outcome, Seen seen) {
    List<Used> unseen =
        used.keySet().stream().filter(pid -> !seen.pids().contains(pid)).map(used::get).toList();
    double missed = unseen.stream().mapToDouble(Used::cpuSeconds).sum();
    double covered =
        cpuSeconds < Sampling.TELLING_SECONDS ? cpuSeconds - missed : seen.cpuSeconds();
    if (Sampling.missesMost(covered, cpuSeconds)) {
      return Outcome.failed(why(unseen.stream().max(Comparator.comparing(Used::cpuSeconds))));
    }
    Profile profile = seen.profile();
    for (Used process : unseen) {
      Frame frame = Frame.library(process.program() + " (not sampled)", "");
      profile = profile.plus(List.of(frame), process.cpuSeconds());
    }
    return outcome.with(Fact.PROFILE, profile);
  }

  private String why(Optional<Used> busiest) {
    AsyncProfiler profiler = AsyncProfiler.of(sampling.context());
    return profiler
        .problem()
        .orElse(
            "most of its services' CPU time could not be sampled"
                + busiest
                    .map(process -> ", as " + process.program() + " left no samples")
                    .orElse(
                        ". A JVM is sampled only once it has run for a second, so it may need a"
                            + " longer warmup-time")
                + ". A server must be linked dynamically (Go's seldom are), and keep the"
                + " environment that it is given."
                + (profiler.followsForks()
                    ? ""
                    : " If it forks, install a C compiler (cc), with which Bakeoff can follow"
                        + " forks."));
  }
}
