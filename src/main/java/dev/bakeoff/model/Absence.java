package dev.bakeoff.model;

/** Why a contender has no figure for one of a suite's benchmarks, though nothing went wrong. */
public enum Absence {
  /** Only later contenders have the benchmark. */
  NEW,
  /** An earlier contender has it. */
  GONE,
  /** The contender has it, and its harness skipped it. */
  SKIPPED
}
