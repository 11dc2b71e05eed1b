package dev.bakeoff.kind.format;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.kind.format.tasks.CodecRequest;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.Options;
import dev.bakeoff.worker.CallTimer;
import dev.bakeoff.worker.Jit;
import dev.bakeoff.worker.ProfiledCalls;
import dev.bakeoff.worker.Slice;
import dev.bakeoff.worker.Warmup;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerFailure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a fresh worker is asked in one trial of a codec. */
record CodecTrial(Options options, List<String> wanted, int round, Turns turns) {
  private static final List<String> ROUND_TRIP =
      List.of(FormatTasks.ENCODING, FormatTasks.DECODING);
  private static final List<String> PARTS =
      List.of(FormatTasks.CONVERTING, FormatTasks.WRITING, FormatTasks.PARSING);

  private static final double SLICE_SECONDS = 0.008;

  /** A runtime without a JIT has only caches to fill. */
  private static final double LONGEST_WARMUP_WITHOUT_JIT_SECONDS = 0.5;

  /** If decoding is quicker than this, the round trip is checked again after timing. */
  private static final double CHEAP_SECONDS = 0.2;

  Outcome run(Worker worker, CodecRequest request) throws WorkerFailure {
    worker.ask(FormatTasks.OPEN, request);
    verify(worker);
    List<String> parts = partsOfferedBy(worker);
    worker.noteSetUp();
    CallTimer timer = new CallTimer(worker::timeBetweenInputs, SLICE_SECONDS);
    List<String> all = Stream.concat(ROUND_TRIP.stream(), parts.stream()).toList();
    Optional<Caveat> cold = warmup(worker).run(timer, all, worker::compilerNanos);
    worker.pinIfAlone(round, turns);
    // The parts come last, so that all contenders encode and decode in the same stretch of time.
    double seconds = FormatOptions.measureSeconds(options);
    Map<String, Slice> sums = new HashMap<>(timer.measure(ROUND_TRIP, seconds, turns));
    sums.putAll(timer.measure(parts, seconds / 2, turns));
    turns.finish();
    for (String operation : all) {
      worker.requireAllCallsMade(operation, requireNonNull(sums.get(operation)));
    }
    Outcome outcome = Outcome.measured(CodecMetrics.of(sums, wanted));
    if (sums.values().stream().allMatch(sum -> sum.onlyComputed(seconds))) {
      Map<String, Slice> unqueued = new HashMap<>(sums);
      unqueued.replaceAll((operation, sum) -> sum.unqueued());
      outcome = outcome.ifUnqueued(CodecMetrics.of(unqueued, wanted));
    }
    if (requireNonNull(sums.get(FormatTasks.DECODING)).secondsPerCall() < CHEAP_SECONDS) {
      // A codec that keeps state may only go wrong once it has been used for a while.
      verify(worker);
    }
    return cold.isPresent() ? outcome.withCaveat(cold.get()) : outcome;
  }

  /** Warms the worker as a timed trial does, and then makes round trips for the samplers. */
  ProfiledCalls profile(Worker worker, CodecRequest request, ProfiledCalls profiled)
      throws WorkerFailure {
    worker.ask(FormatTasks.OPEN, request);
    verify(worker);
    CallTimer.Calls calls = (operation, count) -> worker.time(operation, count, null);
    CallTimer timer = new CallTimer(calls, SLICE_SECONDS);
    List<String> all = Stream.concat(ROUND_TRIP.stream(), partsOfferedBy(worker).stream()).toList();
    warmup(worker).run(timer, all, worker::compilerNanos);
    profiled.make(worker, calls, ROUND_TRIP);
    return profiled;
  }

  private static void verify(Worker worker) throws WorkerFailure {
    worker.ask(FormatTasks.VERIFY, FormatTasks.Verified.class, null);
  }

  private static List<String> partsOfferedBy(Worker worker) throws WorkerFailure {
    List<String> offered =
        worker
            .askIfKnown(FormatTasks.PARTS, FormatTasks.Parts.class, null)
            .map(FormatTasks.Parts::operations)
            .orElse(List.of());
    return PARTS.stream().filter(offered::contains).toList();
  }

  private Warmup warmup(Worker worker) {
    double seconds = FormatOptions.warmupSeconds(options);
    if (!worker.hasJit()) {
      return Warmup.lasting(Math.min(seconds, LONGEST_WARMUP_WITHOUT_JIT_SECONDS));
    }
    return FormatOptions.warmsUntilQuiet(options)
        ? Warmup.lasting(seconds).orUntilQuiet(Jit.WINDOW_SECONDS)
        : Warmup.lasting(seconds);
  }
}
