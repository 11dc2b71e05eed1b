package dev.bakeoff.worker;

import dev.bakeoff.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The words and records that all workers share. A request is a line that starts with a word. Its
 * answer is a line with the {@link #MARK}, the same word, and a JSON object, which may be left out
 * if it is empty.
 */
public final class Protocol {
  /** What starts an answer, and tells it from anything that a library prints. */
  public static final String MARK = "@bakeoff ";

  /**
   * The last argument of a user's worker. One that was written for protocol 1 takes it for the path
   * of a request, and so ends at once instead of waiting for one on its standard input.
   */
  public static final String VERSION_ARGUMENT = "protocol-2";

  /** A worker with several threads gives this name to the one that makes the calls. */
  public static final String THREAD_NAME = "timed-calls";

  /** The first thing that a worker says, without being asked. */
  static final String START = "start";

  static final String TIME = "time";
  static final String STATE = "state";

  /** The answer to a request that the worker does not know. */
  static final String UNKNOWN = "unknown";

  /** The words of these statuses answer any request with a {@link Problem}. */
  static final List<Status> PROBLEMS = List.of(Status.FAILED, Status.WRONG, Status.UNSUPPORTED);

  private Protocol() {}

  /**
   * The rest of {@link #START}.
   *
   * @param jit whether its runtime compiles as it runs, which is assumed unless it says otherwise
   */
  record Started(long pid, @Nullable Boolean jit) {}

  /**
   * The answer to {@link #TIME}, in totals over all the calls.
   *
   * @param nanosInAll with whatever untimed work came between the calls
   */
  record Timed(double nanos, @Nullable Double nanosInAll, @Nullable Double allocatedBytes) {}

  /**
   * The answer to {@link #STATE}. A worker leaves out what it cannot tell.
   *
   * @param compilerNanos how long its JIT has worked so far
   * @param helpers whether other threads have done some of its work
   */
  record State(@Nullable Double compilerNanos, @Nullable Boolean helpers) {}

  /**
   * Why a worker could not do what it was asked.
   *
   * @param frames where the user's code was, the innermost first
   * @param stopStudy whether the trouble is no contender's fault, such as a full disk
   */
  public record Problem(String reason, List<String> frames, boolean stopStudy) {}
}
