package dev.bakeoff.harness;

import dev.bakeoff.model.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drives one contender's suite through the tool that it was written for. */
public interface Harness {
  /** How a harness's trials share the machine. */
  enum Style {
    /** Each trial is a process, which is kept on one CPU if that leaves its figure alone. */
    PINNED,
    /** Each trial is a process that needs all the CPUs, as one with a JIT does. */
    WHOLE,
    /** One process serves all of a round's trials, and can do so in slices. */
    SERVED
  }

  Style style();

  /**
   * Builds the suite, and finds its benchmarks. It comes first, and may be called again.
   *
   * @throws dev.bakeoff.text.BadInput if no revision could work, as when the toolchain is missing
   */
  Listing build();

  /**
   * Like {@link #build}, but it may leave out whatever the benchmark of this name does not need.
   */
  default Listing buildFor(String benchmark) {
    return build();
  }

  /** How long a trial measures, unless it proves too short. */
  double trialSeconds();

  /** How long the run measures that trials are checked against. The study can afford the usual. */
  default double longRunSeconds(Benchmark benchmark, double usual) {
    return usual;
  }

  /**
   * Runs one of the listed benchmarks. The outcome has {@code call_time}, and is {@code
   * UNSUPPORTED} if the benchmark skipped itself.
   */
  Outcome run(Benchmark benchmark, Attempt attempt);

  /**
   * Whether it can time calls by the CPU's clock, which stands still while others run. It then does
   * so if the {@link Attempt} says so.
   */
  default boolean hasCpuClock() {
    return false;
  }

  /** Ends the processes that have served a round. The next trial starts fresh ones. */
  default void endRound() {}

  /** Where a build puts its code, and whether the harness can change that. */
  enum Layouts {
    /** The code is interpreted or compiled as it runs, so each process has its own. */
    NONE,
    ONE,
    MANY
  }

  default Layouts layouts() {
    return Layouts.NONE;
  }

  /**
   * Links the benchmark's program with this layout, unless it has that already. Returns the reason
   * if that fails.
   */
  default Optional<String> layOut(Benchmark benchmark, int layout) {
    return Optional.empty();
  }

  /** Likewise for a profiled trial, which may have a program of its own. */
  default Optional<String> layOutProfiled(Benchmark benchmark, int layout) {
    return layOut(benchmark, layout);
  }

  /**
   * A digest of the program and all the data that a benchmark runs on, if those can be known for
   * certain. Contenders that agree in it need no trials.
   */
  default Optional<String> digest(Benchmark benchmark) {
    return Optional.empty();
  }

  /** The versions of its tools, by name. */
  default Map<String, String> versions() {
    return Map.of();
  }

  /** What it runs that git may not track, such as a built program. A resumed run needs the same. */
  default List<Path> files() {
    return List.of();
  }
}
