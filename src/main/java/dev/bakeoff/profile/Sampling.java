package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;

/** The sampling of one trial: of all its processes, whatever their runtimes. */
public final class Sampling implements AutoCloseable {
  /** A process is seen through the first of these that sampled it. */
  private static final List<Sampler> SAMPLERS =
      List.of(new PythonSampler(), new NodeSampler(), new NativeSampler());

  private static final int SHORTEST_MICROS = 400;
  private static final int LONGEST_MICROS = 600;

  /** Samples that stand for less of the CPU time than this explain nothing. */
  private static final double LEAST_COVERED = 0.5;

  /** In less CPU time than this, a sampler that works may well take too few samples. */
  static final double LEAST_TO_JUDGE_SECONDS = 0.03;

  /** The coarse timer takes so few samples in less time than this that chance may halve them. */
  static final double TELLING_SECONDS = 0.2;

  /** What part of its processes' lives a trial measures. */
  enum Span {
    /** All of it. The processes end by themselves. */
    WHOLE_LIVES,
    /** From {@link #begin} to {@link #end}, in a worker that then exits. */
    CALLS,
    /**
     * From {@link #begin} to {@link #end}, in servers, which may change their user, or be killed.
     */
    REQUESTS
  }

  /**
   * How async-profiler samples a trial. The contenders of a round must all have the same choices.
   *
   * @param seesKernel whether it uses the coarse timer that also fires in system calls and faults
   * @param preloads false if the runtimes' own samplers see all that matters
   * @param options more of its options, each after a comma
   */
  record Way(Span span, boolean seesKernel, boolean preloads, Binaries binaries, String options) {}

  private final RunContext context;
  private final int round;
  private final Way way;
  private final KernelTime kernel = new KernelTime();
  private final Path folder;
  private final int intervalMicros;
  private Instant from = Instant.MIN;
  private Instant to = Instant.MAX;

  /** For the calls of a worker. */
  public Sampling(RunContext context, int round) {
    this(
        context,
        round,
        new Way(Span.CALLS, KernelTime.wasMuchBefore(context, round), true, new Binaries(), ""));
  }

  /**
   * For servers, much of whose work is the kernel's. Call {@link #awaitWritten} before they stop.
   */
  public static Sampling ofServers(RunContext context, int round) {
    return new Sampling(context, round, new Way(Span.REQUESTS, true, true, new Binaries(), ""));
  }

  Sampling(RunContext context, int round, Way way) {
    this.context = context;
    this.round = round;
    this.way = way;
    this.folder =
        way.span() == Span.REQUESTS
            ? context.openScratch().resolve(UUID.randomUUID().toString())
            : context.scratch("samples");
    // A fixed interval would beat against the period of a loop, and favour some of its parts.
    this.intervalMicros =
        new SplittableRandom(context.layoutOf(round)).nextInt(SHORTEST_MICROS, LONGEST_MICROS);
  }

  RunContext context() {
    return context;
  }

  Way way() {
    return way;
  }

  Path folder() {
    return folder;
  }

  public int intervalMicros() {
    return intervalMicros;
  }

  /** These variables, which are added to the user's, with those that start the samplers. */
  public Map<String, String> environment(Map<String, String> variables) {
    Map<String, String> environment = new LinkedHashMap<>(variables);
    try {
      Files.createDirectories(folder);
      if (way.span() == Span.REQUESTS) {
        // Any user may write here, but only those who were told the folder's name can find it.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
      }
      for (Sampler sampler : SAMPLERS) {
        sampler.addTo(environment, this);
      }
    } catch (IOException e) {
      throw OwnFault.cannot("keep samples in " + folder + " ($TMPDIR)", e);
    }
    return environment;
  }

  /** The words to run in place of a command's, if the environment cannot start its sampler. */
  public List<String> command(List<String> words) {
    return PythonSampler.command(words, context);
  }

  /** Says that the measured work begins now. Without this, the processes' whole lives count. */
  public void begin() {
    kernel.begin(NativeSampler.processes(this));
    from = Instant.now();
  }

  /** Says that the measured work has just ended. */
  public void end() {
    to = Instant.now();
    kernel.end();
  }

  boolean covers(Instant time) {
    return !time.isBefore(from) && !time.isAfter(to);
  }

  /** Waits until all the samples so far would survive the killing of the servers. */
  public void awaitWritten() {
    NodeSampler.awaitSaved(this);
    OpenRecordings.awaitClosed(folder, context.interruption());
  }

  /**
   * Adds the profile to the outcome of a trial whose processes have ended, or fails it with the
   * reason why there is none.
   *
   * @param waitingSeconds how long the measured work was off the CPUs, other than queueing for one
   */
  public Outcome addTo(Outcome outcome, double waitingSeconds) {
    return addTo(outcome, waitingSeconds, 0);
  }

  /** Likewise, but it also fails the trial if most of the work's {@code cpuSeconds} went unseen. */
  public Outcome addTo(Outcome outcome, double waitingSeconds, double cpuSeconds) {
    if (!outcome.ok()) {
      return outcome;
    }
    return judge(
        seen ->
            missesMost(seen.cpuSeconds(), cpuSeconds)
                ? Outcome.failed(Unsampled.why(context, Optional.empty()))
                : outcome.with(Fact.PROFILE, seen.withWaiting(waitingSeconds)));
  }

  static boolean missesMost(double seenSeconds, double cpuSeconds) {
    return cpuSeconds > LEAST_TO_JUDGE_SECONDS && seenSeconds < LEAST_COVERED * cpuSeconds;
  }

  /** Reads the samples and hands them on, unless they are of no use. */
  Outcome judge(Function<Seen, Outcome> use) {
    return judge(Profile.EMPTY, use);
  }

  /** Likewise, but together with the {@code earlier} trials', since a brief one has too few. */
  Outcome judge(Profile earlier, Function<Seen, Outcome> use) {
    try {
      Seen seen = read();
      Profile all = Profile.sum(List.of(earlier, seen.profile()));
      Optional<String> problem = Optional.empty();
      if (seen.pids().isEmpty()) {
        problem = AsyncProfiler.of(context).problem();
      } else if (all.total() > LEAST_TO_JUDGE_SECONDS) {
        problem =
            PythonSampler.missed(all)
                .or(() -> NodeSampler.missed(all))
                .or(() -> Unsampled.stripped(all));
      }
      return problem.map(Outcome::failed).orElseGet(() -> use.apply(seen));
    } catch (IOException e) {
      return Outcome.failed("its samples could not be read: " + e.getMessage());
    }
  }

  private Seen read() throws IOException {
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
    Map<List<Frame>, Double> waits = new LinkedHashMap<>();
    Set<Long> pids = new HashSet<>();
    Set<Long> natives = NativeSampler.processes(this);
    double nativeSeconds = 0;
    for (Sampler sampler : SAMPLERS) {
      List<Sample> samples = sampler.read(this);
      Set<Long> taken = new HashSet<>(pids);
      boolean isNative = sampler instanceof NativeSampler;
      if (isNative) {
        taken.retainAll(NativeSampler.interpretersAmong(samples));
        natives.removeAll(pids);
      }
      for (Sample sample : samples) {
        pids.add(sample.pid());
        if (!taken.contains(sample.pid()) && covers(sample.time())) {
          boolean waited = sample.stack().contains(Frame.WAITING);
          (waited ? waits : seconds).merge(sample.stack(), sample.seconds(), Double::sum);
          nativeSeconds += isNative ? sample.seconds() : 0;
        }
      }
    }
    Profile all = new Profile(seconds);
    double inKernel = kernel.secondsIn(natives);
    if (inKernel > 0 && !AsyncProfiler.of(context).usesTimer(this)) {
      all = all.plus(List.of(KernelTime.FRAME), inKernel);
    }
    KernelTime.note(context, round, inKernel, all.total());
    // Mapping leaves the empty stack out, which was seen but is no part of the timed figure.
    Profile timed = all.mapped(stack -> stack);
    return new Seen(timed, new Profile(waits), all.total(), nativeSeconds, pids, natives.size());
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }
}
