package dev.bakeoff.harness;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.worker.CallMetrics;
import dev.bakeoff.worker.CallTimer;
import dev.bakeoff.worker.ProfiledCalls;
import dev.bakeoff.worker.Protocol;
import dev.bakeoff.worker.TimedCalls;
import dev.bakeoff.worker.Warmup;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Worker} that serves one contender's benchmarks, in slices. It starts when it is first
 * needed, and afresh after a crash, a hang or {@link #end}. It says "start" at once, and has these
 * requests besides "state":
 *
 * <pre>
 * load          loads the suite, and answers with whatever its harness wants to know of that
 * open JSON     sets up the benchmark with this "part" and "id"
 * time call N   makes N calls of it
 * close         checks it and tears it down
 * end           tears everything down
 * </pre>
 *
 * <p>After it has answered with a problem, no benchmark is open, and it can open another.
 */
final class Server {
  private static final String CALL = "call";
  private static final double SLICE_SECONDS = 0.002;
  private static final int SLICES_ALONE = 20;
  private static final int FRAMES_SHOWN = 8;

  /** A timeout that suits one benchmark may be too short for loading all of them. */
  private static final Duration LEAST_TO_LOAD = Duration.ofMinutes(1);

  private final Project project;
  private final IntFunction<WorkerCommand> commandOfRound;
  private @Nullable Worker worker;
  private boolean hasServed;
  private boolean sawHelpers;
  private boolean sharesLayout;

  private record Opening(String part, String id) {}

  private record Done() {}

  /** The command's own timeout should be null, since each request has the project's. */
  Server(Project project, IntFunction<WorkerCommand> commandOfRound) {
    this.project = project;
    this.commandOfRound = commandOfRound;
  }

  /** Loads the suite in a process of its own, and returns the answer. */
  <R extends Record> R list(Class<R> type) throws WorkerFailure {
    end();
    try {
      return load(start(commandOfRound.apply(0), 0), type);
    } finally {
      end();
    }
  }

  /** One trial. The warm-up follows a first call, which is never timed. */
  Outcome run(Benchmark benchmark, Attempt attempt, Warmup warmup) {
    try {
      if (attempt.isProfiled()) {
        return profile(benchmark, attempt.round(), warmup);
      }
      Worker serving = worker;
      if (serving == null) {
        serving = start(commandOfRound.apply(attempt.round()), attempt.round());
        load(serving, Done.class);
      }
      return trial(serving, benchmark, attempt, warmup);
    } catch (WorkerFailure e) {
      if (worker != null && !worker.isInStep()) {
        kill();
      }
      return e.outcome();
    } catch (RuntimeException e) {
      kill();
      throw e;
    }
  }

  /** It has a process of its own, since a sampler starts and ends with its process. */
  private Outcome profile(Benchmark benchmark, int round, Warmup warmup) throws WorkerFailure {
    return ProfiledCalls.profile(
        project.context(),
        round,
        commandOfRound.apply(round),
        (command, profiled) -> {
          try {
            Worker serving = start(command, round);
            load(serving, Done.class);
            open(serving, benchmark);
            CallTimer.Calls calls = (name, n) -> serving.time(name, n, project.timeout());
            CallTimer timer = new CallTimer(calls, SLICE_SECONDS);
            calls.make(CALL, 1);
            warmup.run(timer, List.of(CALL), serving::compilerNanos);
            profiled.make(serving, calls, List.of(CALL));
            serving.ask("close", Done.class, project.timeout());
            end();
          } finally {
            kill();
          }
        });
  }

  private void open(Worker serving, Benchmark benchmark) throws WorkerFailure {
    String opening = Json.line(new Opening(benchmark.part(), benchmark.id()));
    serving.ask("open " + opening, Done.class, project.timeout());
    serving.noteSetUp();
  }

  private Outcome trial(Worker serving, Benchmark benchmark, Attempt attempt, Warmup warmup)
      throws WorkerFailure {
    Duration limit = project.timeout();
    Turns turns = attempt.turns();
    double seconds = attempt.length().seconds();
    open(serving, benchmark);
    // With no rival to take turns with, short slices would only add waits for a CPU.
    double slice = Math.max(SLICE_SECONDS, turns.areSliced() ? 0 : seconds / SLICES_ALONE);
    CallTimer timer = new CallTimer((name, n) -> serving.time(name, n, limit), slice);
    boolean fillsTrial = serving.time(CALL, 1, limit).secondsInAll() > seconds;
    // A call that fills a trial has warmed itself.
    var cold =
        (fillsTrial && !serving.hasJit() ? Warmup.lasting(0) : warmup)
            .run(timer, List.of(CALL), serving::compilerNanos);
    TimedCalls timed;
    try {
      serving.pinIfAlone(attempt.round(), turns);
      timed = TimedCalls.measure(serving, timer, CALL, seconds, turns);
    } finally {
      serving.unpin();
    }
    turns.finish();
    hasServed = true;
    sawHelpers = sawHelpers || serving.hasJit() || serving.hasHelpers();
    serving.ask("close", Done.class, limit);
    Outcome outcome =
        timed.addUnqueued(
            Outcome.measured(Map.of(CallMetrics.CALL_TIME, timed.sum().secondsPerCall())));
    return cold.map(outcome::withCaveat).orElse(outcome);
  }

  private Worker start(WorkerCommand command, int round) throws WorkerFailure {
    worker =
        Worker.start(
            command.inRound(round),
            sharesLayout ? OptionalInt.of(HashSeed.of(round)) : OptionalInt.empty(),
            project.context(),
            Server::explain);
    return worker;
  }

  private <R extends Record> R load(Worker fresh, Class<R> type) throws WorkerFailure {
    try {
      return fresh.ask("load", type, ampleLimit());
    } catch (WorkerFailure | RuntimeException e) {
      kill();
      throw e;
    }
  }

  private @Nullable Duration ampleLimit() {
    Duration limit = project.timeout();
    return limit == null || limit.compareTo(LEAST_TO_LOAD) > 0 ? limit : LEAST_TO_LOAD;
  }

  private static String explain(Protocol.Problem problem) {
    StringBuilder text = new StringBuilder(problem.reason());
    problem.frames().stream().limit(FRAMES_SHOWN).forEach(at -> text.append('\n').append(at));
    return text.toString();
  }

  /** Ends the process, if there is one. */
  void end() {
    // The common layout raises the stack's limit, which makes a library's new threads dearer.
    sharesLayout = hasServed && !sawHelpers && project.context().launcher().accountsFully();
    try {
      if (worker != null) {
        worker.ask("end", Done.class, ampleLimit());
      }
    } catch (WorkerFailure | Interrupted e) {
      // Its trials are recorded, and trouble in ending belongs to none of them.
    } finally {
      kill();
    }
  }

  private void kill() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }
}
