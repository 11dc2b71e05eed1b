package dev.bakeoff.model;

import java.util.Locale;

/**
 * Every reason to doubt a figure that Bakeoff knows. Scripts match these codes, so one is never
 * renamed. docs/statistics.md says what each means, and a test holds the two together.
 */
public enum CaveatCode {
  // Seen in the trials' figures.
  DRIFT,
  SLOW_FIRST_RUN,
  HEAVY_TAIL,
  NEAR_LAUNCH_COST,
  EXIT_CODES_DIFFER,
  UNEVEN_WORK,
  NOT_INTERLEAVED,
  SINGLE_PROCESS,
  MISREAD_NUMBER,

  // Slices.
  NOT_SLICED,
  SHARED_SLICES,
  SHARED_PAGES,

  // Shards.
  MISSING_SHARDS,
  MACHINES_DISAGREE,

  // Seen on the machine.
  BUSY_MACHINE,
  PAUSED,
  THROTTLED,
  PORTABLE_LAUNCHER,

  // Commands.
  LEFT_PROCESSES,
  SHELL_SYNTAX,
  NOT_SAMPLED,

  // Functions.
  NEAR_EMPTY_LOOP,
  INPUT_CHANGED,
  LAZY_RESULT,
  STILL_COMPILING,

  // Load.
  GENERATOR_BOUND,
  SHORT_TRIAL,
  UNSENT_REQUEST,
  PARTLY_COMPARED,
  OVERLOADED,
  REDIRECTS,
  THIN_PERCENTILE,

  // Formats and their data files.
  QUICK,
  RECORDS_ONLY,
  FILLED_FIELDS,
  LOST_DIGITS,
  REPEATED_KEY,
  TITLE_SKIPPED,
  EMPTY_ROWS,
  STRAY_QUOTE,
  HEADER_GUESSED,
  UNNAMED_COLUMNS,
  COLUMN_AS_TEXT,

  // Other tools' results.
  NO_SAMPLES,
  INCOMPLETE_ROUNDS,
  UNFINISHED,
  UNPAIRED_BENCHMARK,
  MISSING_METRIC,
  SETTINGS_DIFFER,
  MIXED_SETTINGS,
  ASSUMED_DIRECTION,
  NOT_EXACT,
  CUMULATIVE_MEMORY;

  /** The code as journals and reports spell it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** A caveat about a whole case or, on a trial's outcome, about that trial's contender. */
  public Caveat general(String message) {
    return new Caveat(word(), null, message);
  }

  public Caveat about(String contender, String message) {
    return new Caveat(word(), contender, message);
  }
}
