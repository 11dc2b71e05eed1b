package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.RunContext;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One contender of a {@link SampledCase}: it runs profiled trials, and remembers what they show.
 */
public final class SampledProgram {
  /** async-profiler uses about this much CPU time to start and to stop in each process. */
  private static final double OWN_SECONDS = 0.015;

  /** Less native work than this share is not worth that cost in a Python or a Node. */
  private static final double LEAST_NATIVE_SHARE = 0.01;

  /** Runs the program with the sampling's environment. */
  public interface Trial {
    Ended run(Sampling sampling) throws IOException;
  }

  /**
   * How a trial ended.
   *
   * @param exit null if it could not be started
   * @param timedShare the share of its life that its figure is about
   */
  public record Ended(Outcome outcome, @Nullable Exit exit, double timedShare) {}

  private final SampledCase rivals;
  private final RunContext context;
  private final double launchSeconds;
  private final Binaries binaries = new Binaries();
  private double accountedSeconds;
  private double kernelSeconds;
  private double leastTimedSeconds = Double.POSITIVE_INFINITY;
  private int trials;
  private double parallelismSum;
  private double expectedSeconds;
  private double seenSeconds;
  private double nativeSeconds;

  SampledProgram(SampledCase rivals, RunContext context, double launchSeconds) {
    this.rivals = rivals;
    this.context = context;
    this.launchSeconds = launchSeconds;
  }

  /** Notes a run without samplers. */
  public void noteTimed(Exit exit) {
    noteKernel(exit);
    leastTimedSeconds = Math.min(leastTimedSeconds, figure(exit, Metric.CPU_TIME));
  }

  private void noteKernel(Exit exit) {
    accountedSeconds += figure(exit, Metric.CPU_TIME);
    kernelSeconds += figure(exit, Metric.SYSTEM_TIME);
  }

  private static double figure(Exit exit, Metric metric) {
    return exit.usage().getOrDefault(metric, 0.0);
  }

  /**
   * Gives the trial's outcome with its profile, or the reason why it has none.
   *
   * @param options more of async-profiler's, each after a comma
   */
  public Outcome profile(int round, String options, Trial trial) throws IOException {
    SampledCase.Choices choices = rivals.choicesIn(round);
    Sampling.Way way =
        new Sampling.Way(
            Sampling.Span.WHOLE_LIVES, choices.seesKernel(), choices.preloads(), binaries, options);
    // Its first use starts processes, which must not be taken for the trial's.
    AsyncProfiler.of(context);
    try (Sampling sampling = new Sampling(context, round, way)) {
      Ended ended;
      ProcessWatch watch = new ProcessWatch(binaries);
      try (watch) {
        ended = trial.run(sampling);
      }
      if (!ended.outcome.ok() || ended.exit == null) {
        return Outcome.failed("it failed while it was sampled: " + ended.outcome.reason());
      }
      // The fine clock's many signals are the kernel's work too, so its trials would mislead.
      if (choices.seesKernel()) {
        noteKernel(ended.exit);
      }
      return sampling.judge(seen -> complete(seen, ended, ended.exit, watch, choices.cpus()));
    }
  }

  /** Adds the time that no sampler saw, unless that is most of it. */
  private Outcome complete(Seen seen, Ended ended, Exit exit, ProcessWatch watch, double cpus) {
    double wall = figure(exit, Metric.WALL_TIME);
    double startUp = launchSeconds * seen.nativeProcesses();
    List<ProcessWatch.Watched> unseen =
        watch.processes().entrySet().stream()
            .filter(each -> !seen.pids().contains((long) each.getKey()))
            .map(Map.Entry::getValue)
            .sorted(Comparator.comparingDouble(each -> -each.cpuSeconds()))
            .toList();
    // The machine's speed may have changed since the timed trials, and the samplers' own work is in
    // this trial's figure. So only what both figures vouch for is expected.
    double cpu = context.launcher().accountsFully() ? figure(exit, Metric.CPU_TIME) : wall;
    double work =
        Double.isFinite(leastTimedSeconds) ? cpu : cpu - OWN_SECONDS * seen.nativeProcesses();
    expectedSeconds += Math.max(0, Math.min(leastTimedSeconds, work)) * ended.timedShare;
    seenSeconds += seen.cpuSeconds() + startUp;
    if (Sampling.missesMost(seenSeconds, expectedSeconds)) {
      return Outcome.failed(Unsampled.why(context, unseen.stream().findFirst()));
    }
    Profile unsampled = Profile.EMPTY.plus(List.of(Frame.START_UP), startUp);
    nativeSeconds += seen.nativeSeconds();
    for (ProcessWatch.Watched process : unseen) {
      double own = process.hasProfiler() ? OWN_SECONDS : 0;
      Frame frame = Frame.library(process.program() + " (not sampled)", "");
      unsampled = unsampled.plus(List.of(frame), process.cpuSeconds() - own);
    }
    // A JVM's helpers on other CPUs are left out of its profile, and so are no part of its width.
    double kept = seen.cpuSeconds() > 0 ? seen.profile().total() / seen.cpuSeconds() : 1;
    double parallelism = Math.max(1, kept * watch.parallelism(wall));
    trials++;
    parallelismSum += parallelism;
    boolean neverSlept = exit.queuedSeconds().isPresent();
    double waiting = neverSlept ? 0 : watch.waitingSeconds(wall);
    // The profile is in seconds of CPU, so a wait counts once for each CPU that it left idle.
    double width = Math.max(cpus, parallelism);
    double idle =
        waiting * width + (seen.profile().total() + unsampled.total()) * (width / parallelism - 1);
    return ended.outcome.with(
        Fact.PROFILE, Profile.sum(List.of(seen.withWaiting(idle), unsampled)));
  }

  boolean wasSampled() {
    return trials > 0;
  }

  double parallelism() {
    return parallelismSum / trials;
  }

  boolean hasNativeWork() {
    return nativeSeconds >= LEAST_NATIVE_SHARE * seenSeconds;
  }

  double accountedSeconds() {
    return accountedSeconds;
  }

  double kernelShare() {
    return kernelSeconds / accountedSeconds;
  }
}
