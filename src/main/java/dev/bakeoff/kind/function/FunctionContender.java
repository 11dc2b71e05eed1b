package dev.bakeoff.kind.function;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.trial.SameOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** A snippet. Each trial is a fresh worker, and one more looks at its results before the first. */
final class FunctionContender implements Contender {
  /** A call that takes longer than this is surely no empty one. */
  private static final double SURELY_WORKING_SECONDS = 1e-6;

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
                return Outcome.failed(String.valueOf(e.getMessage()));
              } catch (IOException e) {
                return Outcome.failed("the worker could not start: " + BadInput.explain(e));
              }
            });
  }

  private Outcome checkAndTime(Runtimes.Result compiled, int round, Turns turns)
      throws WorkerFailure, IOException {
    if (checked == null) {
      try (FunctionWorker worker = start(compiled, round, Runtimes.Role.CHECKED)) {
        worker.awaitReady();
        ResultCheck check = new ResultCheck(worker, settings, trial.context());
        checked = check.run(sameOutput);
        // The common layout raises the stack's limit, which makes a library's new threads dearer.
        sharesLayout = canPin() && !worker.hasJit() && !check.sawHelpers();
        worker.end();
      }
    }
    if (!checked.ok()) {
      return checked;
    }
    Outcome outcome;
    try (FunctionWorker worker = start(compiled, round, Runtimes.Role.TIMED)) {
      worker.awaitReady();
      outcome = time(worker, round, turns);
      worker.end();
    }
    for (Caveat caveat : checked.caveats()) {
      outcome = outcome.withCaveat(caveat);
    }
    return outcome;
  }

  private FunctionWorker start(Runtimes.Result compiled, int round, Runtimes.Role role)
      throws IOException {
    return new FunctionWorker(
        mark -> runtimes.worker(settings, compiled, round, mark, role),
        sharesLayout ? OptionalInt.of(HashSeed.of(round)) : OptionalInt.empty(),
        settings,
        compiled,
        trial.context().interruption());
  }

  private boolean canPin() {
    return trial.context().launcher().accountsFully();
  }

  private Outcome time(FunctionWorker worker, int round, Turns turns) throws WorkerFailure {
    worker.call();
    CallTimer timer = new CallTimer(worker::time);
    boolean warm = warmUp(timer, worker);
    // Each CPU's speed swings by itself. But threads and children would inherit the one CPU.
    if (turns.areSliced() && canPin() && !worker.state().hasHelpers()) {
      worker.pin(round);
    }
    trial.warmedUp().run();
    CallTimer.Mean mean = timer.measure(trialSeconds, turns);
    Outcome outcome = CallMetrics.of(mean.seconds(), mean.allocatedBytes(), worker.peakMemory());
    turns.finish();
    if (mean.seconds() < SURELY_WORKING_SECONDS) {
      if (Double.isNaN(overhead)) {
        overhead = new CallTimer(worker::timeNothing).overhead(worker.hasJit());
      }
      outcome = CallMetrics.judged(outcome, overhead);
    }
    return warm
        ? outcome
        : outcome.withCaveat(
            CaveatCode.STILL_COMPILING.general(
                "The JIT was still at work after 10 s of calls, so it may get faster yet. Give it a"
                    + " longer --warmup-time."));
  }

  /** Returns false if a compiler was waited for in vain. */
  private boolean warmUp(CallTimer timer, FunctionWorker worker) throws WorkerFailure {
    Optional<Duration> fixed = settings.options().find(FunctionOptions.WARMUP);
    if (fixed.isPresent()) {
      timer.warmUp(Quantities.seconds(fixed.get()));
    } else if (worker.hasJit()) {
      return timer.warmUntilQuiet(() -> worker.state().compilerWork(), settings.language());
    } else {
      timer.warmInterpreter();
    }
    return true;
  }
}
