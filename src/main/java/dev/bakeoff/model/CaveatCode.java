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
  EXIT_CODES_DIFFER(Effect.INVALID),
  NOT_INTERLEAVED,
  SINGLE_PROCESS,
  SEVERAL_MATCHES(Effect.NO_PASS),
  TOO_FEW_ROUNDS(Effect.NO_PASS),

  // Slices.
  NOT_SLICED,
  SHARED_SLICES,
  SHARED_PAGES,

  // Revisions.
  CHANGES_UNREAD,
  CHECKOUT_UNUSED(Effect.NO_WINNER),
  UNWATCHED,

  // Suites.
  ONE_LAYOUT,

  // Shards.
  MISSING_SHARDS(Effect.NO_PASS),
  MACHINES_DISAGREE,

  // Seen on the machine.
  BUSY_MACHINE,
  PAUSED,
  THROTTLED,
  PORTABLE_LAUNCHER,

  // Commands.
  LEFT_PROCESSES(Effect.INVALID),
  SHELL_SYNTAX(Effect.INVALID),
  NOT_SAMPLED,

  // Functions.
  NEAR_EMPTY_LOOP,
  INPUT_CHANGED,
  INPUT_USED_UP(Effect.INVALID),
  PENDING_WORK(Effect.INVALID),
  FIRST_CALL_ONLY,
  LAZY_RESULT(Effect.INVALID),
  STILL_COMPILING,

  // Load.
  GENERATOR_BOUND,
  SHORT_TRIAL,
  UNSENT_REQUEST,
  UNSENT_STEP(Effect.INVALID),
  PARTLY_COMPARED,
  PAIRED_BY_PLACE,
  OVERLOADED(Effect.INVALID),
  UNEQUAL_REPLIES(Effect.INVALID),
  UNEQUAL_EVENTS(Effect.INVALID),
  NO_EVENTS,
  MOSTLY_EMPTY,
  THIN_PERCENTILE,

  // Formats and their data files.
  QUICK,
  RECORDS_ONLY,
  FILLED_FIELDS,
  LOST_DIGITS,
  REPEATED_KEY,
  TITLE_SKIPPED,
  TOTALS_SKIPPED,
  EMPTY_ROWS,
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
  NOT_EXACT,
  CUMULATIVE_MEMORY;

  /** What a caveat does to a verdict, unless {@code --accept} names it. Each includes the last. */
  public enum Effect {
    /** It is only shown. */
    DOUBT,
    /** The gate does not pass the contender. */
    NO_PASS,
    /** The contender's comparisons name no winner. */
    NO_WINNER,
    /** The figure is not of the work that the user meant, so the contender is not ranked. */
    INVALID
  }

  private final Effect effect;

  CaveatCode() {
    this(Effect.DOUBT);
  }

  CaveatCode(Effect effect) {
    this.effect = effect;
  }

  public Effect effect() {
    return effect;
  }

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
