package dev.bakeoff.load;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.OwnMetrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One target under load, with the hooks around each trial. */
final class LoadContender implements Contender {
  private static final Caveat SHARED_SLICES =
      CaveatCode.SHARED_SLICES.general(
          "Bakeoff stops only a contender's own services between its slices, so it cannot ensure"
              + " that work which another server puts off does not slow a rival instead. Make each"
              + " server its contender's own service, or confirm with --order rounds.");

  private final Request request;
  private final Pace pace;
  private final Expectations expected;
  private final Options options;
  private final OwnMetrics ownMetrics;
  private final TrialContext trial;
  private final SliceLength sliceLength;
  private final boolean usesOthersServers;

  /**
   * What the contenders of one case have in common.
   *
   * @param reference holds the case's first right reply, for --same-output
   */
  record Shared(
      AtomicReference<@Nullable Reply> reference, SliceLength sliceLength, boolean hasServices) {}

  LoadContender(ContenderSpec contender, Shared shared, TrialContext trial) {
    this.options = contender.options();
    this.request = Requests.of(contender);
    this.pace = Pace.of(options);
    this.expected = Expectations.of(options, shared.reference());
    this.ownMetrics = TrialOptions.ownMetrics(options, Figures.NAMES);
    this.trial = trial;
    this.sliceLength = shared.sliceLength();
    this.usesOthersServers =
        shared.hasServices() || (contender.services().isEmpty() && !request.target().isEmbedded());
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    Path metricsFile = trial.context().scratch("metrics.jsonl");
    Path output = trial.context().scratch("conclude");
    try {
      Outcome outcome =
          trial
              .hooks()
              .around(
                  trial.context(),
                  Map.of(OwnMetrics.FILE_VARIABLE, metricsFile.toString()),
                  output,
                  () -> load(turns));
      return outcome.ok() ? ownMetrics.addTo(outcome, List.of(output), metricsFile) : outcome;
    } catch (IOException e) {
      throw BadInput.cannot("read the output of --conclude", e);
    } finally {
      List.of(metricsFile, output).forEach(Folders::delete);
    }
  }

  private Outcome load(Turns turns) {
    try (Generator generator =
        new Generator(request, pace, expected, trial.context().interruption())) {
      options.find(LoadOptions.CLIENT_CPUS).ifPresent(generator::pin);
      Counts warmup = new Counts();
      if (pace.burst() || !pace.warmup().isZero()) {
        Pace before = pace.burst() ? pace : pace.lasting(pace.warmup());
        Jit jit = new Jit();
        Generator.Result result = generator.run(before, pace.burst());
        if (!jit.wasQuiet()) {
          // A real server takes paths through the code that the stand-in did not.
          Jit.awaitIdle(
              System.nanoTime() + 3 * pace.warmup().toNanos(), trial.context().interruption());
        }
        warmup = result.counts();
        // A server that never answered would only be waited for a second time.
        if (result.abortReason() != null || (warmup.requests() > 0 && !warmup.anyReply())) {
          return outcome(result, before);
        }
      }
      Outcome outcome = turns.areSliced() ? inSlices(generator, turns, warmup) : whole(generator);
      return outcome.withDetail("warmup_requests", Long.toString(warmup.requests()));
    } catch (IOException e) {
      Optional<RuntimeException> ownFault = Troubles.ownFault(e, false);
      if (ownFault.isPresent()) {
        throw ownFault.get();
      }
      return Outcome.failed(Troubles.unreachable(e));
    }
  }

  private Outcome whole(Generator generator) {
    trial.warmedUp().run();
    return outcome(generator.run(pace, false), pace);
  }

  private Outcome inSlices(Generator generator, Turns turns, Counts warmup) {
    SlicedLoad slices =
        new SlicedLoad(
            generator,
            pace,
            turns,
            sliceLength,
            request.isIdempotent(),
            trial.context().interruption());
    Outcome outcome = outcome(slices.run(warmup, trial.warmedUp()), pace);
    return usesOthersServers && outcome.ok() ? outcome.withCaveat(SHARED_SLICES) : outcome;
  }

  private Outcome outcome(Generator.Result result, Pace ofPhase) {
    return result.abortReason() != null
        ? Outcome.failed(result.abortReason())
        : new Figures(result, ofPhase).outcome(request.target(), options);
  }
}
