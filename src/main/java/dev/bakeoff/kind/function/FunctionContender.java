package dev.bakeoff.kind.function;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.trial.SameOutput;
import dev.bakeoff.worker.CallMetrics;
import dev.bakeoff.worker.CallTimer;
import dev.bakeoff.worker.ProfiledCalls;
import dev.bakeoff.worker.Slice;
import dev.bakeoff.worker.TimedCalls;
import dev.bakeoff.worker.Warmup;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A snippet. Each trial is a fresh worker, and one more looks at its results before the first. */
final class FunctionContender implements Contender {
  /** A call that takes longer than this is surely no empty one. */
  private static final double SURELY_WORKING_SECONDS = 1e-6;

  private static final double INTERPRETER_WARMUP_SECONDS = 0.005;
  private static final double EMPTY_JIT_WARMUP_SECONDS = 0.1;
  private static final int EMPTY_BATCHES = 3;

  private final FunctionSettings settings;
  private final TrialContext trial;
  private final Runtimes runtimes;
  private final SameOutput sameOutput;
  private final double trialSeconds;
  private @Nullable Outcome checked;
  private boolean sharesLayout;
  private double overhead = Double.NaN;

  FunctionContender(
      FunctionSettings settings,
      TrialContext trial,
      Runtimes runtimes,
      SameOutput sameOutput,
      double trialSeconds) {
    this.settings = settings;
    this.trial = trial;
    this.runtimes = runtimes;
    this.sameOutput = sameOutput;
    this.trialSeconds = trialSeconds;
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    return trial
        .hooks()
        .around(
            trial.context(),
            Map.of(),
            null,
            () -> {
              try {
                return checkAndTime(runtimes.compiled(settings), round, turns);
              } catch (WorkerFailure e) {
                return e.outcome();
              }
            });
  }

  private Outcome checkAndTime(Runtimes.Result compiled, int round, Turns turns)
      throws WorkerFailure {
    if (checked == null) {
      try (FunctionWorker worker =
          start(
              runtimes.worker(settings, compiled, round, Runtimes.Role.CHECKED), compiled, round)) {
        worker.init();
        ResultCheck check = new ResultCheck(worker, settings, trial.context());
        checked = check.run(sameOutput);
        // The common layout raises the stack's limit, which makes a library's new threads dearer.
        sharesLayout = canSetLayout() && !worker.hasJit() && !check.sawHelpers();
        worker.shared().dismiss();
      }
    }
    if (!checked.ok()) {
      return checked;
    }
    WorkerCommand command = runtimes.worker(settings, compiled, round, Runtimes.Role.TIMED);
    if (turns.isProfiled()) {
      return ProfiledCalls.profile(
          trial.context(),
          round,
          command,
          (each, calls) -> profile(start(each, compiled, round), calls));
    }
    Outcome outcome;
    try (FunctionWorker worker = start(command, compiled, round)) {
      worker.init();
      outcome = time(worker, round, turns);
      worker.shared().dismiss();
    }
    for (Caveat caveat : checked.caveats()) {
      outcome = outcome.withCaveat(caveat);
    }
    return outcome;
  }

  private void profile(FunctionWorker started, ProfiledCalls profiled) throws WorkerFailure {
    try (FunctionWorker snippet = started) {
      Worker worker = snippet.shared();
      List<String> calls = List.of(FunctionWorker.CALL);
      snippet.init();
      snippet.call();
      warmup(worker).run(snippet.newTimer(), calls, worker::compilerNanos);
      if (profiled.areSampled()) {
        trial.warmedUp().run();
      }
      profiled.make(worker, snippet::timeMany, calls);
      if (profiled.areSampled()) {
        trial.measured().run();
      } else if (snippet.hasEach()) {
        profiled.watchUntimed(worker, snippet::renew);
      }
      worker.dismissSampled();
    }
  }

  private FunctionWorker start(WorkerCommand command, Runtimes.Result compiled, int round)
      throws WorkerFailure {
    return new FunctionWorker(
        command,
        sharesLayout ? OptionalInt.of(HashSeed.of(round)) : OptionalInt.empty(),
        settings,
        compiled,
        trial.context());
  }

  private boolean canSetLayout() {
    return trial.context().launcher().accountsFully();
  }

  private Outcome time(FunctionWorker snippet, int round, Turns turns) throws WorkerFailure {
    Worker worker = snippet.shared();
    List<String> calls = List.of(FunctionWorker.CALL);
    snippet.call();
    CallTimer timer = snippet.newTimer();
    Optional<Caveat> cold = warmup(worker).run(timer, calls, worker::compilerNanos);
    worker.pinIfAlone(round, turns);
    trial.warmedUp().run();
    double helpersBefore = worker.helpersCpuSeconds();
    TimedCalls timed = TimedCalls.measure(worker, timer, FunctionWorker.CALL, trialSeconds, turns);
    Slice sum = timed.sum();
    double helpers = Math.max(0, worker.helpersCpuSeconds() - helpersBefore);
    // The system's count cannot tell the calls from an --each between them.
    double cpu = snippet.hasEach() ? Double.NaN : (sum.use().cpuSeconds() + helpers) / sum.calls();
    Outcome outcome =
        CallMetrics.of(
            sum.secondsPerCall(),
            cpu,
            sum.allocatedBytesPerCall(),
            snippet.peakBytes(settings.language()));
    outcome = timed.addUnqueued(outcome);
    turns.finish();
    if (sum.secondsPerCall() < SURELY_WORKING_SECONDS) {
      outcome = CallMetrics.judged(outcome, overhead(snippet));
    }
    return cold.isPresent() ? outcome.withCaveat(cold.get()) : outcome;
  }

  private Warmup warmup(Worker worker) {
    Optional<Duration> fixed = settings.options().find(FunctionOptions.WARMUP);
    Warmup warmup =
        Warmup.lasting(fixed.map(Quantities::seconds).orElse(INTERPRETER_WARMUP_SECONDS));
    return fixed.isEmpty() && worker.hasJit()
        ? warmup.orUntilQuiet(settings.language().jitWindowSeconds())
        : warmup;
  }

  /** What the loop and the clock add to a call. It is measured once, with calls that do nothing. */
  private double overhead(FunctionWorker snippet) throws WorkerFailure {
    if (Double.isNaN(overhead)) {
      CallTimer timer = snippet.newTimer();
      timer.warm(
          List.of(FunctionWorker.EMPTY),
          snippet.hasJit() ? EMPTY_JIT_WARMUP_SECONDS : INTERPRETER_WARMUP_SECONDS);
      overhead = timer.leastSecondsPerCall(FunctionWorker.EMPTY, EMPTY_BATCHES);
    }
    return overhead;
  }
}
