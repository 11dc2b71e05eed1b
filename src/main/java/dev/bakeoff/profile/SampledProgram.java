package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.ProcessWatch.Watched;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  private Profile soFar = Profile.EMPTY;
  private int accountedRuns;
  private double accountedSeconds;
  private double kernelSeconds;
  private double leastTimedSeconds = Double.POSITIVE_INFINITY;
  private boolean sleptWhenTimed;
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
    sleptWhenTimed |= exit.queuedSeconds().isEmpty();
    leastTimedSeconds = Math.min(leastTimedSeconds, figure(exit, Metric.CPU_TIME));
  }

  private void noteKernel(Exit exit) {
    accountedRuns++;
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
      // A sampler gives the kernel work too, and the fine clock most. So timed runs are preferred.
      if (choices.seesKernel() && !wasTimed()) {
        noteKernel(ended.exit);
      }
      Exit exit = ended.exit;
      return sampling.judge(
          soFar,
          seen ->
              complete(
                  withKernel(seen, sampling, choices),
                  unseen(sampling, seen, watch, exit),
                  ended,
                  exit,
                  watch,
                  choices.cpus()));
    }
  }

  /**
   * Adds the kernel's time, which the fine clock misses. It is the same for all the rivals, but
   * without it the functions' shares, and so their changes, would be too large.
   */
  private Seen withKernel(Seen seen, Sampling sampling, SampledCase.Choices choices) {
    if (!wasTimed() || AsyncProfiler.of(context).usesTimer(sampling)) {
      return seen;
    }
    double inKernel = choices.kernelSeconds();
    return seen.plus(KernelTime.FRAME, seen.nativeSeconds() * inKernel / (cpuOfRun() - inKernel));
  }

  /** The processes that the samplers missed, with the CPU time of their work, the busiest first. */
  private static List<Watched> unseen(Sampling sampling, Seen seen, ProcessWatch watch, Exit exit) {
    Set<Long> written = NativeSampler.processes(sampling);
    List<Watched> unseen = new ArrayList<>();
    watch
        .processes(figure(exit, Metric.WALL_TIME))
        .forEach(
            (pid, process) -> {
              boolean wrote = written.contains((long) pid);
              boolean hasProfiler = wrote || process.hasProfiler();
              double work = process.cpuSeconds() - (hasProfiler ? OWN_SECONDS : 0);
              // A brief process often ends before its first sample, and other trials make up for
              // it.
              boolean wasBrief = wrote && work < Sampling.LEAST_TO_JUDGE_SECONDS;
              if (!seen.pids().contains((long) pid) && !wasBrief) {
                unseen.add(new Watched(process.program(), work, hasProfiler));
              }
            });
    unseen.sort(Comparator.comparingDouble(each -> -each.cpuSeconds()));
    return unseen;
  }

  /** Adds the time that no sampler saw, unless that is most of it. */
  private Outcome complete(
      Seen seen, List<Watched> unseen, Ended ended, Exit exit, ProcessWatch watch, double cpus) {
    double wall = figure(exit, Metric.WALL_TIME);
    double startUp = launchSeconds * seen.nativeProcesses();
    // The machine's speed may have changed since the timed trials, and the samplers' own work is in
    // this trial's figure. So only what both figures vouch for is expected.
    double cpu = context.launcher().accountsFully() ? figure(exit, Metric.CPU_TIME) : wall;
    double work = wasTimed() ? cpu : cpu - OWN_SECONDS * seen.nativeProcesses();
    expectedSeconds += Math.max(0, Math.min(leastTimedSeconds, work)) * ended.timedShare;
    seenSeconds += seen.cpuSeconds() + startUp;
    soFar = Profile.sum(List.of(soFar, seen.profile()));
    // Unless a process was seen to escape the samplers, their few samples may be mere chance.
    Optional<Watched> escaped = unseen.stream().findFirst().filter(it -> it.cpuSeconds() > 0);
    boolean missesMost = Sampling.missesMost(seenSeconds, expectedSeconds);
    if (escaped.isPresent()
        ? missesMost || seenSeconds == 0
        : missesMost && expectedSeconds > Sampling.TELLING_SECONDS) {
      return Outcome.failed(Unsampled.why(context, escaped));
    }
    Profile unsampled = Profile.EMPTY.plus(List.of(Frame.START_UP), startUp);
    nativeSeconds += seen.nativeSeconds();
    for (Watched process : unseen) {
      Frame frame = Frame.library(process.program() + " (not sampled)", "");
      unsampled = unsampled.plus(List.of(frame), process.cpuSeconds());
    }
    // A JVM's helpers on other CPUs are left out of its profile, and so are no part of its width.
    double kept = seen.cpuSeconds() > 0 ? seen.profile().total() / seen.cpuSeconds() : 1;
    double parallelism = Math.max(1, kept * watch.parallelism(wall));
    trials++;
    parallelismSum += parallelism;
    // If it slept only under a sampler, that was the sampler's own wait, as for writing its file.
    boolean neverSlept = exit.queuedSeconds().isPresent() || (wasTimed() && !sleptWhenTimed);
    double waiting = neverSlept ? 0 : watch.waitingSeconds(wall);
    // The profile is in seconds of CPU, so a wait counts once for each CPU that it left idle.
    double width = Math.max(cpus, parallelism);
    double idle =
        waiting * width + (seen.profile().total() + unsampled.total()) * (width / parallelism - 1);
    return ended.outcome.with(
        Fact.PROFILE, Profile.sum(List.of(seen.withWaiting(idle), unsampled)));
  }

  private boolean wasTimed() {
    return Double.isFinite(leastTimedSeconds);
  }

  boolean wasSampled() {
    return trials > 0;
  }

  double parallelism() {
    return parallelismSum / trials;
  }

  /** It is true of a brief program that has had no sample yet. */
  boolean hasNativeWork() {
    return nativeSeconds >= LEAST_NATIVE_SHARE * soFar.total();
  }

  double accountedSeconds() {
    return accountedSeconds;
  }

  double cpuOfRun() {
    return accountedSeconds / accountedRuns;
  }

  double kernelOfRun() {
    return kernelSeconds / accountedRuns;
  }
}
