package dev.bakeoff.kind.function;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.function.jvm.SnippetServer;
import dev.bakeoff.kind.function.tasks.FunctionTasks;
import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.worker.WorkerCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A live worker for one snippet, in any language. It reads a request from a line on descriptor 3,
 * and answers with a line on descriptor 4 that starts with a random mark. Its standard input is
 * empty and its output is discarded, so nothing that the snippet reads or prints gets in between.
 *
 * <pre>
 * Request          Answer                      Meaning
 *                  started PID JIT             JIT is 1 if the runtime compiles as it runs
 *                  ready                       --init has run
 * call             called                      makes one call; this or "keep" comes first
 * time N           timed NANOS ALL [BYTES]     makes N calls; ALL includes their --each
 * empty N          timed NANOS ALL [BYTES]     likewise, for a snippet that does nothing
 * state            state WORK THREADS          the compiler's work so far; 1 if other threads help
 * renew            renewed                     runs --each
 * keep             kept JSON                   makes one call after "renew", and keeps its result
 * write MOST FILE  written JSON                writes that result, if it has at most MOST values
 * look MOST FILE   looked                      writes a {@link Look} of at most MOST parts
 * disturb NUMBER   disturbed                   changes that part a little, if it can
 * watch            watched [WORK]              makes calls; WORK is what they leave unfinished
 * loaded           loaded JSON                 the files of its modules; not for Java
 * end                                          exits
 * any              failed JSON                 the cause and the user's frames; it then exits
 * </pre>
 */
final class FunctionWorker implements AutoCloseable {
  /** A snippet may run grep, which stops early if its output is /dev/null. */
  private static final String OWN_DESCRIPTORS = "exec \"$@\" 3<&0 4>&1 </dev/null >/dev/zero";

  private static final Duration LAST_WORDS = Duration.ofSeconds(1);

  /** Many short calls and the pipes take a little time too, which is no call's fault. */
  private static final Duration TIMEOUT_SLACK = Duration.ofMillis(50);

  /** Watching takes several calls, and pauses between them. */
  private static final int WATCHED_CALLS = 10;

  private static final Duration WATCH_PAUSES = Duration.ofSeconds(10);

  private static final int FRAMES_SHOWN = 8;
  private static final Pattern GENERATED_FRAME =
      Pattern.compile(
          "at \\S*" + FunctionTasks.Generated.SIMPLE_NAME + "(\\S*)\\(\\w+\\.java:(\\d+)\\)");

  private final Conversation conversation;
  private final @Nullable Duration timeout;
  private final FunctionTasks.@Nullable Generated generated;
  private final boolean hasEach;
  private Optional<ProcessHandle> process = Optional.empty();
  private boolean hasJit;
  private boolean hasCalled;
  private long childFaultsAtStart;

  /**
   * What some calls took.
   *
   * @param secondsInAll with their --each
   * @param allocatedBytes NaN where the runtime cannot tell
   */
  record Timed(double seconds, double secondsInAll, double allocatedBytes) {}

  /** {@code hasHelpers} tells that other threads or processes have done some of its work. */
  record State(long compilerWork, boolean hasHelpers) {}

  /** {@code lazy} is what kind of thing a result is or holds, if that has its work still to do. */
  record Kept(@Nullable String lazy, long nanos) {}

  record Loaded(List<String> files) {}

  record Written(@Nullable String problem) {}

  record Failure(String cause, List<String> frames) {}

  /** {@code command} is given the mark; for {@code layout}, see {@link Conversation.Start}. */
  FunctionWorker(
      Function<String, WorkerCommand> command,
      OptionalInt layout,
      FunctionSettings settings,
      Runtimes.Result compiled,
      Interruption interruption)
      throws IOException {
    String mark = UUID.randomUUID().toString();
    WorkerCommand start = command.apply(mark);
    Map<String, String> variables = OsText.userEnvironment();
    variables.putAll(start.environment());
    timeout = settings.options().orNull(FunctionOptions.TIMEOUT);
    generated = compiled.reply().get().generated();
    hasEach = compiled.request().each() != null;
    conversation =
        new Conversation(
            new Conversation.Start(
                Prelude.through(OWN_DESCRIPTORS, start.words(), variables),
                start.directory(),
                start.environment(),
                null,
                mark + " ",
                layout),
            interruption);
  }

  /** Waits until --init has run. */
  void awaitReady() throws WorkerFailure {
    List<String> started = Proc.words(hear("started", null));
    long pid = Long.parseLong(started.get(0));
    // A script may have started it as a child, or in a container, where ids mean something else.
    process =
        Proc.trees(List.of(conversation.pid())).contains((int) pid)
            ? ProcessHandle.of(pid)
            : Optional.empty();
    hasJit = started.get(1).equals("1");
    try {
      hear("ready", timeout);
    } catch (WorkerFailure e) {
      throw new WorkerFailure("before the first call: " + e.getMessage());
    }
    childFaultsAtStart = Proc.childFaults(pid());
  }

  boolean hasJit() {
    return hasJit;
  }

  /** It is 0, which no process has, if it is not known. */
  private int pid() {
    return process.map(handle -> (int) handle.pid()).orElse(0);
  }

  void call() throws WorkerFailure {
    ask("call", "called", timeout);
    hasCalled = true;
  }

  Timed time(long calls) throws WorkerFailure {
    return timed(ask("time " + calls, "timed", timeout));
  }

  Timed timeNothing(long calls) throws WorkerFailure {
    return timed(ask("empty " + calls, "timed", null));
  }

  private static Timed timed(String answer) {
    double[] figures = Proc.words(answer).stream().mapToDouble(Double::parseDouble).toArray();
    return new Timed(
        figures[0] / 1e9, figures[1] / 1e9, figures.length > 2 ? figures[2] : Double.NaN);
  }

  State state() throws WorkerFailure {
    List<String> state = Proc.words(ask("state", "state", null));
    boolean hasChildren = Proc.childFaults(pid()) > childFaultsAtStart;
    return new State(Long.parseLong(state.get(0)), state.get(1).equals("1") || hasChildren);
  }

  Kept keep() throws WorkerFailure {
    Kept kept = Json.read(ask("keep", "kept", timeout), Kept.class);
    hasCalled = true;
    return kept;
  }

  /** A call that may never end, since its input was disturbed. */
  void keepWithin(Duration limit) throws WorkerFailure {
    ask("keep", "kept", limit);
  }

  boolean hasEach() {
    return hasEach;
  }

  void renew() throws WorkerFailure {
    ask("renew", "renewed", timeout);
  }

  void look(int mostParts, Path file) throws WorkerFailure {
    ask("look " + mostParts + " " + file, "looked", null);
  }

  void disturb(int part) throws WorkerFailure {
    ask("disturb " + part, "disturbed", null);
  }

  /** What kind of work its calls leave unfinished, if any. */
  Optional<String> pendingWork() throws WorkerFailure {
    Duration limit =
        timeout == null ? null : timeout.multipliedBy(WATCHED_CALLS).plus(WATCH_PAUSES);
    return Optional.of(ask("watch", "watched", limit).strip()).filter(work -> !work.isEmpty());
  }

  List<Path> loadedFiles() throws WorkerFailure {
    return Json.read(ask("loaded", "loaded", null), Loaded.class).files().stream()
        .map(Path::of)
        .toList();
  }

  /** Returns why the kept result cannot be compared, if it cannot. */
  Optional<String> write(int mostValues, Path file) throws WorkerFailure {
    return Optional.ofNullable(
        Json.read(ask("write " + mostValues + " " + file, "written", null), Written.class)
            .problem());
  }

  /** Keeps the thread that makes the calls on one CPU. Equal numbers choose the same one. */
  void pin(int choice) {
    if (generated != null) {
      Affinity.pinThreads(pid(), SnippetServer.THREAD_NAME, choice);
    } else if (process.isPresent()) {
      Affinity.pinToOne(pid(), choice);
    }
  }

  /** It is 0 where the system does not tell. */
  long peakMemory() {
    return Proc.number(Proc.read("/proc/" + pid() + "/status"), "VmHWM");
  }

  private String ask(String request, String expected, @Nullable Duration limit)
      throws WorkerFailure {
    conversation.say(request);
    return hear(expected, limit);
  }

  /** Returns the answer without its first word. */
  private String hear(String expected, @Nullable Duration limit) throws WorkerFailure {
    Optional<String> answer =
        limit == null ? conversation.hear() : conversation.hearWithin(limit.plus(TIMEOUT_SLACK));
    if (answer.isPresent()) {
      if (answer.get().startsWith(expected)) {
        return answer.get().substring(expected.length());
      }
      Failure failure = failure(answer.get());
      throw failed(failure.cause, failure.frames);
    }
    if (limit == null || conversation.isOver()) {
      throw new WorkerFailure(
          conversation.output().after("the worker ended: " + conversation.awaitExit().describe()));
    }
    // A worker that is told to end says where it was.
    process.ifPresent(ProcessHandle::destroy);
    throw failed(
        "timed out after " + Amounts.format(Quantities.seconds(limit), "s"),
        conversation.hearWithin(LAST_WORDS).map(last -> failure(last).frames).orElse(List.of()));
  }

  private static Failure failure(String answer) {
    return answer.startsWith("failed ")
        ? Json.read(answer.substring("failed ".length()), Failure.class)
        : new Failure(
            "a copy of the worker answered too; a child that it forks must exit", List.of());
  }

  private WorkerFailure failed(String cause, List<String> frames) {
    List<String> lines = new ArrayList<>(List.of(cause));
    frames.stream().limit(FRAMES_SHOWN).map(this::inUsersTerms).forEach(lines::add);
    if (hasCalled && !hasEach) {
      lines.add("The first call worked. If calls use up their input, renew it with --each.");
    }
    return new WorkerFailure(String.join("\n", lines));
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

  /** Lets it exit by itself, so that its exit hooks remove what it made. */
  void end() {
    conversation.say("end");
    conversation.hearWithin(LAST_WORDS);
  }

  @Override
  public void close() {
    conversation.close();
  }
}
