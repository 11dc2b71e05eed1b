package dev.bakeoff.model;

import java.util.List;
import java.util.Map;

/**
 * Something that a trial may show which is not a metric. It is the key to a value in {@link
 * Evidence}. A new fact is declared here, and gets a line in the journal's {@code Details}.
 *
 * @param <T> the type of its value, which is immutable
 */
@SuppressWarnings("UnusedTypeParameter") // Evidence checks the type of each value by it.
public final class Fact<T> {
  /** How a command ended. */
  public static final Fact<ExitCode> EXIT_CODE = new Fact<>();

  /** Whether the user named that exit code as one to expect. */
  public static final Fact<Boolean> EXIT_CODE_LISTED = new Fact<>();

  /** Whether the trial never began, because its {@code --setup} failed. */
  public static final Fact<Boolean> SETUP_FAILED = new Fact<>();

  /** Why a suite's benchmark did not run. Such a trial is {@code UNSUPPORTED}. */
  public static final Fact<Absence> ABSENCE = new Fact<>();

  /** How many slices the trial had, if it ran in slices. */
  public static final Fact<Integer> SLICES = new Fact<>();

  /**
   * The share of a command's slices, or of its whole trial, that it spent waiting instead of
   * computing.
   */
  public static final Fact<Double> WAITING_SHARE = new Fact<>();

  /**
   * What its times would have been if it had not queued for a CPU, by the name of the metric. It is
   * missing where the queueing cannot be told from the trial's own waits and threads.
   */
  public static final Fact<Map<String, Double>> UNQUEUED = new Fact<>();

  /** Whether it queued on a busy machine, or many of its slices could not wait for a quiet one. */
  public static final Fact<Boolean> CROWDED = new Fact<>();

  /** Its part of the seconds for which its round's slices waited for quiet moments. */
  public static final Fact<Double> WAITED_FOR_QUIET = new Fact<>();

  /** Whether its round was too disturbed to count. The analysis decides that, so none is saved. */
  public static final Fact<Boolean> LEFT_OUT = new Fact<>();

  /** Where a profiled trial's time went. It is saved with its case's {@link Profiles} alone. */
  public static final Fact<Profile> PROFILE = new Fact<>();

  /** Which shard, and so which machine, measured a pooled trial. */
  public static final Fact<Integer> SHARD = new Fact<>();

  /** Whether a larger limit added the trial, after the results could be seen. */
  public static final Fact<Boolean> EXTENSION = new Fact<>();

  /** The ids of all who sit out from this trial's round on, if that changed before the round. */
  public static final Fact<List<Integer>> DROPPED = new Fact<>();

  /** The latencies of all measured requests. */
  public static final Fact<Latencies> LATENCIES = new Fact<>();

  /** Each request's first bytes, first events and gaps between events, as far as it had any. */
  public static final Fact<List<StepTimes>> TIMES = new Fact<>();

  /** The events of each request whose replies were streams. */
  public static final Fact<List<EventCount>> EVENTS = new Fact<>();

  /** The names of the metrics that have too few samples behind them to be judged. */
  public static final Fact<List<String>> THIN_METRICS = new Fact<>();

  /** The figures of each request, where a mix or a scenario has several. */
  public static final Fact<List<RequestFigures>> BY_REQUEST = new Fact<>();

  /** Whether those may be paired by their places with a rival's that have other names. */
  public static final Fact<Boolean> PAIRS_BY_PLACE = new Fact<>();

  /** The right answers of a server, by their sort. */
  public static final Fact<List<ReplyCount>> REPLIES = new Fact<>();

  /** The rates that a search for the highest tried. */
  public static final Fact<List<RateTry>> RATE_TRIES = new Fact<>();

  /** How many requests the trial made, if its figures are from only some of them. */
  public static final Fact<Long> ALL_REQUESTS = new Fact<>();

  /** How many requests were made before the measured ones. */
  public static final Fact<Long> WARMUP_REQUESTS = new Fact<>();

  /** The CPU time that the load generator itself used. */
  public static final Fact<Double> GENERATOR_CPU_SECONDS = new Fact<>();

  /** What an imported file says of the samples behind each mean, by the name of the metric. */
  public static final Fact<Map<String, Spread>> SPREADS = new Fact<>();

  /** What another release wrote in a journal. It is kept only so that it can be saved again. */
  public static final Fact<Map<String, String>> UNKNOWN = new Fact<>();

  private Fact() {}
}
