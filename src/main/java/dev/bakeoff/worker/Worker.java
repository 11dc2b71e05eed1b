package dev.bakeoff.worker;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Bakeoff's end of the {@link Protocol}: one live worker, of any kind and language. A worker that
 * crashes, hangs, refuses or answers nonsense throws {@link WorkerFailure}. Only trouble that no
 * contender caused is thrown as {@link BadInput}, and ends the study.
 */
public final class Worker implements AutoCloseable {
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);
  private static final Duration WRITING_SAMPLES = Duration.ofSeconds(10);

  /** Many short calls and the pipes take a little time too, which is no call's fault. */
  private static final Duration LIMIT_SLACK = Duration.ofMillis(50);

  /** How long a user's worker may be silent before Bakeoff looks whether it is at work. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  /** A runtime that only waits uses less of a CPU than this in that time. */
  private static final double IDLE_CPU_SECONDS = 0.05;

  /** A call of this length is far longer than any cost of starting a loop or reading a clock. */
  private static final double TELLING_CALL_SECONDS = 0.001;

  private static final int MANY_CALLS = 16;
  private static final int MOST_LOOKS = 200;
  private static final int SIGKILL = 9;

  private final Conversation conversation;
  private final WorkerCommand command;
  private final RunContext context;
  private final Function<Protocol.Problem, String> explainer;
  private final WorkerProcess process;
  private final boolean hasJit;
  private final Set<String> asked = new HashSet<>();

  /** For each operation, the least seconds of a call that was asked for alone. */
  private final Map<String, Double> quickestAlone = new HashMap<>();

  private boolean inStep = true;
  private boolean wasTooShort;

  /** A line from the worker, without its mark. */
  private record Answer(String word, String json) {
    static Answer of(String line) {
      String[] parts = line.split(" ", 2);
      return new Answer(parts[0], parts.length > 1 ? parts[1] : "{}");
    }

    <R extends Record> R as(Class<R> type) throws WorkerFailure {
      try {
        return Json.read(json, type);
      } catch (BadInput e) {
        throw WorkerFailure.malformed(word + ": " + e.getMessage());
      }
    }

    Optional<Status> problem() {
      return Protocol.PROBLEMS.stream().filter(each -> Words.of(each).equals(word)).findFirst();
    }

    boolean isProblem() {
      return problem().isPresent();
    }
  }

  private Worker(
      Conversation conversation,
      WorkerCommand command,
      RunContext context,
      Function<Protocol.Problem, String> explainer)
      throws WorkerFailure {
    this.conversation = conversation;
    this.command = command;
    this.context = context;
    this.explainer = explainer;
    Protocol.Started started = awaitStart();
    process =
        WorkerProcess.claiming(
            started.pid(), conversation.pid(), context.launcher().accountsFully());
    hasJit = requireNonNullElse(started.jit(), true);
  }

  /**
   * Starts a worker, and waits for its first line.
   *
   * @param layout see {@link Conversation.Start}
   * @param explainer turns a problem that the worker tells of into the reason that the user reads
   */
  public static Worker start(
      WorkerCommand command,
      OptionalInt layout,
      RunContext context,
      Function<Protocol.Problem, String> explainer)
      throws WorkerFailure {
    Conversation conversation;
    try {
      conversation = new Conversation(command.toStart(layout), context.interruption());
    } catch (IOException e) {
      throw new WorkerFailure("the worker could not start: " + BadInput.explain(e));
    }
    try {
      return new Worker(conversation, command, context, explainer);
    } catch (WorkerFailure | RuntimeException e) {
      conversation.close();
      throw e;
    }
  }

  private Protocol.Started awaitStart() throws WorkerFailure {
    Optional<Answer> first = hearAtLength(Protocol.START).map(Answer::of);
    if (first.isPresent() && (first.get().word.equals(Protocol.START) || first.get().isProblem())) {
      return expect(Protocol.START, first.get()).as(Protocol.Started.class);
    }
    String instead =
        first
            .map(answer -> "said \"" + answer.word + "\"")
            .orElseGet(() -> "ended: " + describe(conversation.awaitExit()));
    String advice =
        command.isUsers()
            ? "; it must first say \"@bakeoff start\", and one that was written for protocol 1"
                + " must be upgraded, as docs/worker-protocol.md describes"
            : "";
    throw new WorkerFailure(conversation.output().after("the worker " + instead + advice));
  }

  /** Whether its runtime compiles as it runs. */
  public boolean hasJit() {
    return hasJit;
  }

  /** Whether it has answered every request so far, and so can take another. */
  public boolean isInStep() {
    return inStep;
  }

  public <Q extends Record, R extends Record> R ask(Task<Q, R> task, Q request)
      throws WorkerFailure {
    return ask(task.name() + " " + Json.line(request), task.replyType(), null);
  }

  /** Waits no longer than {@code limit} for this answer, if there is one. */
  public <R extends Record> R ask(String request, Class<R> type, @Nullable Duration limit)
      throws WorkerFailure {
    String word = Answer.of(request).word;
    return askIfKnown(request, type, limit)
        .orElseThrow(() -> new WorkerFailure("the worker does not know \"" + word + "\""));
  }

  /** For a request that a worker need not know. It is empty if this one does not. */
  public <R extends Record> Optional<R> askIfKnown(
      String request, Class<R> type, @Nullable Duration limit) throws WorkerFailure {
    inStep = false;
    conversation.say(request);
    String word = Answer.of(request).word;
    Answer answer = hear(word, limit);
    asked.add(word);
    inStep = List.of(word, Protocol.UNKNOWN).contains(answer.word) || answer.isProblem();
    return answer.word.equals(Protocol.UNKNOWN)
        ? Optional.empty()
        : Optional.of(expect(word, answer).as(type));
  }

  /** Has it make this many calls of an operation. */
  public Slice time(String operation, long calls, @Nullable Duration limit) throws WorkerFailure {
    return time(operation, calls, limit, CpuUse::of);
  }

  private Slice time(
      String operation,
      long calls,
      @Nullable Duration limit,
      BiFunction<Slice, WorkerProcess.Counts, CpuUse> use)
      throws WorkerFailure {
    WorkerProcess.Counts before = process.counts();
    long start = System.nanoTime();
    Protocol.Timed answer =
        ask(Protocol.TIME + " " + operation + " " + calls, Protocol.Timed.class, limit);
    double waited = (System.nanoTime() - start) / 1e9;
    Slice slice = Slice.of(calls, answer, waited);
    // One long wait may be the machine's doing, so only the second in a row counts.
    boolean tooShort = command.isUsers() && slice.isFarShorterThan(waited);
    if (tooShort && wasTooShort) {
      throw Slice.unlike(answer, waited);
    }
    wasTooShort = tooShort;
    if (calls == 1) {
      quickestAlone.merge(operation, slice.seconds(), Math::min);
    }
    // A user's worker may go by another clock, which does not run while it queues.
    return command.isUsers() ? slice : slice.with(use.apply(slice, process.counts().since(before)));
  }

  /** Times an operation that may compute its inputs, untimed, between its calls. */
  public Slice timeBetweenInputs(String operation, long calls) throws WorkerFailure {
    return time(operation, calls, null, CpuUse::sharedOut);
  }

  /**
   * Fails a user's worker that makes one call however many are asked for, since its time would be
   * divided by an ever larger count. Calls that are too short to time alone end up with a mean that
   * is impossible, so this is for the longer ones. The worker must be warm.
   */
  public void requireAllCallsMade(String operation, Slice sum) throws WorkerFailure {
    if (!command.isUsers()
        || quickestAlone.getOrDefault(operation, 0.0) < 1.5 * sum.secondsPerCall()) {
      return;
    }
    // Calls are quicker among many than they were alone, which warming up may also explain.
    double many = time(operation, MANY_CALLS, null).seconds();
    double single = 0;
    // The machine may hold up some single calls, but hardly all of them.
    for (int i = 0; i < MANY_CALLS; i++) {
      single = time(operation, 1, null).seconds();
      if (single < TELLING_CALL_SECONDS || many > 4 * single) {
        return;
      }
    }
    throw WorkerFailure.malformed(
        String.format(
            Locale.ROOT,
            "one call of %s takes %s, and %d take %s; make all the N calls that \"time\" asks for",
            operation,
            Amounts.format(single, "s"),
            MANY_CALLS,
            Amounts.format(many, "s")));
  }

  private Protocol.State state() throws WorkerFailure {
    return askIfKnown(Protocol.STATE, Protocol.State.class, null)
        .orElse(new Protocol.State(null, null));
  }

  /** How long its compiler has worked so far; empty if it cannot tell. */
  public OptionalDouble compilerNanos() throws WorkerFailure {
    Double nanos = state().compilerNanos();
    return nanos == null ? OptionalDouble.empty() : OptionalDouble.of(nanos);
  }

  /** Notes that it is set up. The programs that it has run until now are no part of its work. */
  public void noteSetUp() {
    process.ignoreChildrenSoFar();
  }

  /** Whether it has run other programs since it was {@linkplain #noteSetUp set up}. */
  public boolean hasRunChildren() {
    return process.hasRunChildren();
  }

  /** Whether other threads or processes may have done some of its work. */
  public boolean hasHelpers() throws WorkerFailure {
    Boolean threads = state().helpers();
    return hasRunChildren() || (threads == null ? !process.hasWorkedAlone() : threads);
  }

  /**
   * Keeps the calls of a trial in slices on the CPU that its round's other trials get, because each
   * CPU's speed swings by itself. A worker with helpers is left alone, since new threads and
   * children would inherit the one CPU. Call this after the warm-up, in which a compiler needs the
   * other CPUs, and any helpers have shown.
   */
  public void pinIfAlone(int round, Turns turns) throws WorkerFailure {
    if (turns.areSliced() && !hasHelpers()) {
      process.pin(round);
    }
  }

  /** Undoes the pin, for a worker that goes on to other work. */
  public void unpin() {
    process.unpin();
  }

  /**
   * Whether it has opened a socket or has a child. The process at the other end may take its CPU to
   * answer it. It then never sleeps, and its own request looks like queueing behind a stranger.
   */
  public boolean isConnected() {
    return process.isConnected();
  }

  /** The CPU time so far of all that works for it, but for the thread that makes the calls. */
  public double helpersCpuSeconds() {
    return process.helpersCpuSeconds();
  }

  /** How often its calling thread has slept, once that is waiting for a request. */
  long sleepsWhenIdle() {
    for (int i = 0; i < MOST_LOOKS && process.isCallerRunnable(); i++) {
      context.interruption().sleep(Duration.ofMillis(1));
    }
    return process.counts().sleeps();
  }

  BatchWatch watchBatch() {
    return process.watchBatch();
  }

  /** The most memory that it has had so far; empty where the system does not tell. */
  public OptionalDouble peakBytes() {
    return process.peakBytes();
  }

  /**
   * Waits as long as the command allows. A worker that forgot to answer, or to flush, waits for
   * Bakeoff in turn. That looks like waiting for a disk or a server, so the user is only told.
   */
  private Optional<String> hearAtLength(String word) {
    if (!command.isUsers()) {
      return conversation.hear();
    }
    Optional<String> line = conversation.hearWithin(PATIENCE);
    while (line.isEmpty() && !conversation.isOver()) {
      double cpuBefore = cpuSeconds();
      line = conversation.hearWithin(PATIENCE);
      if (line.isEmpty() && !conversation.isOver() && cpuSeconds() - cpuBefore < IDLE_CPU_SECONDS) {
        context.notice(conversation.output().after(stillWaiting(word)));
        return conversation.hear();
      }
    }
    return line;
  }

  private double cpuSeconds() {
    return Proc.cpuSeconds(Proc.trees(List.of(conversation.pid())));
  }

  private String stillWaiting(String word) {
    return "Still waiting for \""
        + Protocol.MARK
        + word
        + "\" from "
        + String.join(" ", command.words())
        + ", which seems idle. A worker must start each answer on a new line, end the line and"
        + " flush it, and say \"unknown\" to a request that it does not know.";
  }

  private Answer hear(String word, @Nullable Duration limit) throws WorkerFailure {
    Optional<String> line =
        limit == null ? hearAtLength(word) : conversation.hearWithin(limit.plus(LIMIT_SLACK));
    if (line.isPresent()) {
      return Answer.of(line.get());
    }
    if (limit == null || conversation.isOver()) {
      throw crash("the worker ended", conversation.awaitExit());
    }
    // A worker that is told to end may say where it was.
    process.askToEnd();
    Optional<Answer> last =
        conversation.hearWithin(LAST_WORDS).map(Answer::of).filter(Answer::isProblem);
    throw failure(
        "timed out after " + Amounts.format(Quantities.seconds(limit), "s"),
        last.isPresent() ? last.get().as(Protocol.Problem.class).frames() : List.of());
  }

  private WorkerFailure failure(String reason, List<String> frames) {
    return new WorkerFailure(explainer.apply(new Protocol.Problem(reason, frames, false)));
  }

  /** Returns the answer if it is the one with this word. */
  private Answer expect(String word, Answer answer) throws WorkerFailure {
    if (answer.word.equals(word)) {
      return answer;
    }
    Optional<Status> status = answer.problem();
    // A snippet may fork. A user's worker has more likely mixed up its words.
    if (status.isEmpty() && asked.contains(answer.word) && !command.isUsers()) {
      throw failure(
          "a copy of the worker answered too; a child that it forks must exit", List.of());
    }
    if (status.isEmpty()) {
      throw WorkerFailure.malformed("it said \"" + answer.word + "\" to \"" + word + "\"");
    }
    Protocol.Problem problem = answer.as(Protocol.Problem.class);
    if (problem.stopStudy()) {
      throw new BadInput(problem.reason());
    }
    throw new WorkerFailure(status.get(), explainer.apply(problem));
  }

  private WorkerFailure crash(String what, Exit exit) {
    return new WorkerFailure(conversation.output().after(what + ": " + describe(exit)));
  }

  private static String describe(Exit exit) {
    boolean killedByAnother = exit.signal() == SIGKILL && !exit.timedOut();
    return exit.describe() + (killedByAnother ? ", as when the system runs out of memory" : "");
  }

  /** Gives it a moment to exit by itself, so that its exit hooks remove what it made. */
  public void dismiss() {
    conversation.hangUp();
    conversation.hearWithin(LAST_WORDS);
  }

  /** Gives it long enough to exit by itself for its samplers to write what they have seen. */
  public void dismissSampled() {
    conversation.hangUp();
    conversation.hearWithin(WRITING_SAMPLES);
  }

  /** Waits for it to exit. One that ends badly has failed, whatever it answered before. */
  void awaitCleanExit() throws WorkerFailure {
    conversation.hangUp();
    Exit exit = conversation.awaitExit();
    if (!exit.succeeded()) {
      throw crash("the worker answered, but then ended badly", exit);
    }
  }

  @Override
  public void close() {
    conversation.close();
  }
}
