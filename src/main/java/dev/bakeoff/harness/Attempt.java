package dev.bakeoff.harness;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Metric;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Launcher;
import dev.bakeoff.process.SlicedProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** One run of one benchmark: what is asked of the harness, and how its process used the CPUs. */
public final class Attempt {
  private static final int WATCH_MILLISECONDS = 1;
  private static final int GLANCE_MILLISECONDS = 10;
  private static final int WAIT_MILLISECONDS = 200;
  private static final int PROFILED_GRACE_SECONDS = 5;

  /** A collector's threads help for less than this share of the time. */
  private static final double MOST_PARALLEL = 0.6;

  private static final double MOST_WAITING = 0.08;

  private final Length length;
  private final Way way;
  private final int cpu;
  private final int round;
  private final Turns turns;
  private boolean hasTakenTurn;
  private OptionalDouble cpuShare = OptionalDouble.empty();
  private boolean computedAlone;

  /**
   * How much to measure.
   *
   * @param calls about as many as fill the seconds, or 0 if that is not known yet. All contenders
   *     get the same count, so a harness that can run a fixed count does
   * @param warm whether to run about as much again first, untimed. A long run needs none of that
   */
  public record Length(double seconds, long calls, boolean warm) {}

  /** How its process is run. */
  public enum Way {
    /** On all the CPUs, as the harness would by itself. */
    FREE,
    /** Likewise, but stopped so often to be looked at that its figure means nothing. */
    WATCHED,
    /** On one CPU. */
    PINNED,
    /**
     * On one CPU, and timed by the CPU's clock. In slices, a round's trials share that CPU at once,
     * and the kernel gives them their turns.
     */
    BY_CPU_CLOCK;

    public boolean isPinned() {
      return this == PINNED || this == BY_CPU_CLOCK;
    }
  }

  /** {@code cpu} counts through the CPUs, and chooses the one for a pinned process. */
  public Attempt(Length length, Way way, int cpu, int round, Turns turns) {
    this.length = length;
    this.way = way;
    this.cpu = cpu;
    this.round = round;
    this.turns = turns;
  }

  public Length length() {
    return length;
  }

  public boolean isByCpuClock() {
    return way == Way.BY_CPU_CLOCK;
  }

  /**
   * Whether the harness is to sample the timed calls, and give a {@code Fact.PROFILE} or the reason
   * why there is none. Calls that are timed by the CPU's clock have no waiting in their profile.
   */
  public boolean isProfiled() {
    return turns.isProfiled();
  }

  public int round() {
    return round;
  }

  /** For a harness whose style is {@code SERVED}. */
  public Turns turns() {
    return turns;
  }

  /** Runs the trial's process. */
  public Ran launch(
      Project project, List<String> command, Path folder, Map<String, String> variables) {
    Launcher launcher = project.context().launcher();
    // The user's timeout may suit only the timed trials, which can be much shorter.
    Project patient =
        isProfiled() ? project.withMoreTime(Duration.ofSeconds(PROFILED_GRACE_SECONDS)) : project;
    return project.launch(
        command, folder, variables, patient.timeout(), launch -> run(launch, launcher));
  }

  private Exit run(Launch launch, Launcher launcher) throws IOException {
    if (way == Way.WATCHED) {
      return watched(launcher.hold(launch, OptionalInt.empty()), WATCH_MILLISECONDS);
    }
    if (isByCpuClock() && turns.areSliced()) {
      return besideRivals(launch, launcher);
    }
    if (isByCpuClock() && !length.warm() && !isProfiled()) {
      // That clock would hide a rare sleep, so a long run is looked at now and then.
      return watched(launcher.hold(launch, OptionalInt.of(cpu)), GLANCE_MILLISECONDS);
    }
    Exit exit = way.isPinned() ? launcher.measureOnOneCpu(launch, cpu) : launcher.measure(launch);
    Double computed = exit.usage().get(Metric.CPU_TIME);
    Double wall = exit.usage().get(Metric.WALL_TIME);
    if (computed != null && wall != null) {
      cpuShare = OptionalDouble.of(computed / wall);
    }
    return exit;
  }

  private Exit watched(SlicedProcess process, int milliseconds) throws IOException {
    try (process) {
      Exit exit = toItsEnd(process, milliseconds);
      computedAlone =
          !process.hadChildren()
              && process.parallelShare() <= MOST_PARALLEL
              && process.waitingShare() <= MOST_WAITING;
      return exit;
    }
  }

  /** Stopping and continuing the rivals in turn would disturb Go's scheduler and its collector. */
  private Exit besideRivals(Launch launch, Launcher launcher) throws IOException {
    try (SlicedProcess process = launcher.hold(launch, OptionalInt.of(round))) {
      // A harness may run once more, to learn why it has no result.
      if (!hasTakenTurn) {
        hasTakenTurn = true;
        turns.await();
        process.letRun();
        turns.finish();
      }
      return toItsEnd(process, WAIT_MILLISECONDS);
    }
  }

  private static Exit toItsEnd(SlicedProcess process, int milliseconds) {
    boolean running = true;
    while (running) {
      running = process.runSlice(milliseconds);
    }
    return process.end();
  }

  /** How many CPUs its process used on average; empty unless it ran by itself, unwatched. */
  public OptionalDouble cpuShare() {
    return cpuShare;
  }

  /** Whether it was watched, and seen to compute in one thread at a time, with no child. */
  public boolean computedAlone() {
    return computedAlone;
  }
}
