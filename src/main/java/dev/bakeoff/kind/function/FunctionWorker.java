package dev.bakeoff.kind.function;

import dev.bakeoff.kind.function.tasks.FunctionTasks;
import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.worker.CallTimer;
import dev.bakeoff.worker.Protocol;
import dev.bakeoff.worker.Slice;
import dev.bakeoff.worker.SteadyHeap;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Worker} for one snippet, in any language. Its requests are moved to descriptor 3, and
 * its answers to descriptor 4. Its standard input is empty and its output is discarded, so nothing
 * that the snippet reads or prints gets in between. It exits after it has answered "failed".
 *
 * <p>Its operations are {@link #CALL} and {@link #EMPTY}, and it has these requests of its own:
 *
 * <pre>
 * Request          Answer   Meaning
 * init                      runs --init
 * call                      makes one call; this or "keep" comes before any is timed
 * renew                     runs --each
 * keep             Kept     makes one call after "renew", and keeps its result
 * write MOST FILE  Written  writes that result, if it has at most MOST values
 * look MOST FILE            writes a {@link Look} of at most MOST parts
 * disturb NUMBER            changes that part a little, if it can
 * watch            Watched  makes calls, to see what they leave unfinished
 * idle             Idle     the heap that was touched and never used; only for Java
 * loaded           Loaded   the files of its modules; not for Java
 * </pre>
 */
final class FunctionWorker implements AutoCloseable {
  /** The operation that calls the snippet. */
  static final String CALL = "call";

  /** The operation that is timed in the same way, and does nothing. */
  static final String EMPTY = "empty";

  static final double SLICE_SECONDS = 0.002;

  /** A snippet may run grep, which stops early if its output is /dev/null. */
  private static final String OWN_DESCRIPTORS = "exec \"$@\" 3<&0 4>&1 </dev/null >/dev/zero";

  /** Watching takes several calls, and pauses between them. */
  private static final int WATCHED_CALLS = 10;

  private static final Duration WATCH_PAUSES = Duration.ofSeconds(10);

  private static final Duration LONGEST_BATCH = Duration.ofSeconds(10);

  private static final int FRAMES_SHOWN = 8;
  private static final Pattern GENERATED_FRAME =
      Pattern.compile(
          "at \\S*" + FunctionTasks.Generated.SIMPLE_NAME + "(\\S*)\\(\\w+\\.java:(\\d+)\\)");

  private final Worker worker;
  private final @Nullable Duration timeout;
  private final FunctionTasks.@Nullable Generated generated;
  private final boolean hasEach;
  private boolean hasCalled;

  /** {@code lazy} is what kind of thing a result is or holds, if that has its work still to do. */
  record Kept(@Nullable String lazy, long nanos) {}

  record Idle(long bytes) {}

  record Loaded(List<String> files) {}

  record Written(@Nullable String problem) {}

  /** {@code pending} is what kind of work the calls left unfinished, if any. */
  record Watched(@Nullable String pending) {}

  /** For {@code layout}, see {@link Conversation.Start}. */
  FunctionWorker(
      WorkerCommand command,
      OptionalInt layout,
      FunctionSettings settings,
      Runtimes.Result compiled,
      RunContext context)
      throws WorkerFailure {
    timeout = settings.options().orNull(FunctionOptions.TIMEOUT);
    generated = compiled.reply().get().generated();
    hasEach = compiled.request().each() != null;
    Map<String, String> variables = OsText.userEnvironment();
    variables.putAll(command.environment());
    // A sampler's thread in the shell would open files while that moves descriptors, which can
    // fail.
    Map<String, String> ofShell = new HashMap<>(command.environment());
    String preload = ofShell.remove("LD_PRELOAD");
    String export =
        preload == null ? "" : "export LD_PRELOAD=" + Shell.join(List.of(preload)) + "; ";
    List<String> words = Prelude.through(export + OWN_DESCRIPTORS, command.words(), variables);
    worker =
        Worker.start(
            new WorkerCommand(words, command.directory(), null, ofShell),
            layout,
            context,
            this::explain);
  }

  /** The worker itself, for what it has in common with those of other kinds. */
  Worker shared() {
    return worker;
  }

  void init() throws WorkerFailure {
    try {
      tell("init", timeout);
    } catch (WorkerFailure e) {
      throw new WorkerFailure("before the first call: " + e.getMessage());
    }
    worker.noteSetUp();
  }

  boolean hasJit() {
    return worker.hasJit();
  }

  void call() throws WorkerFailure {
    tell("call", timeout);
    hasCalled = true;
  }

  Slice time(String operation, long calls) throws WorkerFailure {
    return worker.time(operation, calls, operation.equals(CALL) ? timeout : null);
  }

  /** For a batch that is far longer than a slice, so that --timeout alone would be too short. */
  Slice timeMany(String operation, long calls) throws WorkerFailure {
    Duration limit = timeout == null ? null : timeout.plus(LONGEST_BATCH);
    return worker.time(operation, calls, limit);
  }

  CallTimer newTimer() {
    return new CallTimer(this::time, SLICE_SECONDS);
  }

  Kept keep() throws WorkerFailure {
    Kept kept = worker.ask("keep", Kept.class, timeout);
    hasCalled = true;
    return kept;
  }

  /** A call that may never end, since its input was disturbed. */
  void keepWithin(Duration limit) throws WorkerFailure {
    tell("keep", limit);
  }

  boolean hasEach() {
    return hasEach;
  }

  void renew() throws WorkerFailure {
    tell("renew", timeout);
  }

  void look(int mostParts, Path file) throws WorkerFailure {
    tell("look " + mostParts + " " + file, null);
  }

  void disturb(int part) throws WorkerFailure {
    tell("disturb " + part, null);
  }

  /** What kind of work its calls leave unfinished, if any. */
  Optional<String> pendingWork() throws WorkerFailure {
    Duration limit =
        timeout == null ? null : timeout.multipliedBy(WATCHED_CALLS).plus(WATCH_PAUSES);
    return Optional.ofNullable(worker.ask("watch", Watched.class, limit).pending())
        .filter(work -> !work.isEmpty());
  }

  /**
   * Its peak memory, or 0 if that is not known. A JVM is asked how much of its {@link SteadyHeap}
   * it never used, since that would hide what a snippet keeps.
   */
  long peakBytes(Language language) throws WorkerFailure {
    long peak = (long) worker.peakBytes().orElse(0);
    return language == Language.JAVA
        ? Math.max(0, peak - worker.ask("idle", Idle.class, null).bytes())
        : peak;
  }

  List<Path> loadedFiles() throws WorkerFailure {
    return worker.ask("loaded", Loaded.class, null).files().stream().map(Path::of).toList();
  }

  /** Returns why the kept result cannot be compared, if it cannot. */
  Optional<String> write(int mostValues, Path file) throws WorkerFailure {
    return Optional.ofNullable(
        worker.ask("write " + mostValues + " " + file, Written.class, null).problem());
  }

  private void tell(String request, @Nullable Duration limit) throws WorkerFailure {
    worker.ask(request, Task.Done.class, limit);
  }

  private String explain(Protocol.Problem problem) {
    List<String> lines = new ArrayList<>(List.of(problem.reason()));
    problem.frames().stream().limit(FRAMES_SHOWN).map(this::inUsersTerms).forEach(lines::add);
    if (hasCalled && !hasEach) {
      lines.add("The first call worked. If calls use up their input, renew it with --each.");
    }
    return String.join("\n", lines);
  }

  /** A frame in the class that was generated for Java gets the place of the user's own line. */
  private String inUsersTerms(String frame) {
    Matcher match = GENERATED_FRAME.matcher(frame);
    if (generated == null || !match.matches()) {
      return frame;
    }
    String place = generated.places().get(Integer.parseInt(match.group(2)) - 1);
    String method = match.group(1).replaceFirst("^[.$]", "");
    return "at "
        + (method.contains("$call") || method.contains("$init") || method.contains("$each")
            ? place
            : method + " (" + place + ")");
  }

  @Override
  public void close() {
    worker.close();
  }
}
