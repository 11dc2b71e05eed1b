package dev.bakeoff.plan;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.service.ServerMeter;
import dev.bakeoff.service.Surroundings;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Setups;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A kind's contender, with its shared services, its setup and its own services around each trial.
 */
final class StagedContender implements Contender {
  private final StudySpec study;
  private final ContenderSpec spec;
  private final Surroundings surroundings;
  private final boolean hasServices;
  private final Setups setups;

  /** Puts its setup and a round's link in place, and returns the reason if that fails. */
  private final IntFunction<Optional<String>> build;

  private final StagedCase.ContenderFactory factory;
  private final RunContext context;
  private @Nullable Contender contender;

  StagedContender(
      StudySpec study,
      ContenderSpec spec,
      Surroundings surroundings,
      boolean hasServices,
      Setups setups,
      IntFunction<Optional<String>> build,
      StagedCase.ContenderFactory factory,
      RunContext context) {
    this.study = study;
    this.spec = spec;
    this.surroundings = surroundings;
    this.hasServices = hasServices;
    this.setups = setups;
    this.build = build;
    this.factory = factory;
    this.context = context;
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    // Shared services come first, because a setup may fill a database that one of them serves.
    Optional<String> failure = context.building(surroundings::awaitShared);
    if (failure.isPresent()) {
      return Outcome.failed(failure.get());
    }
    Optional<String> setupFailure = build.apply(round);
    if (setupFailure.isPresent()) {
      return Outcome.failed(setupFailure.get()).with(Fact.SETUP_FAILED, true);
    }
    if (turns.isProfiled() && hasServices) {
      ProfiledServices services =
          new ProfiledServices(
              surroundings,
              (placeholders, warmedUp, measured) ->
                  measure(round, turns, placeholders, warmedUp, measured));
      return study.kind().explainedMetric().equals(ServerMeter.CPU.name())
          ? services.sampleServers(context, round)
          : services.sampleClient();
    }
    return surroundings.around(
        (placeholders, warmedUp) -> measure(round, turns, placeholders, warmedUp, () -> {}));
  }

  private Outcome measure(
      int round,
      Turns turns,
      Map<String, String> placeholders,
      Runnable warmedUp,
      Runnable measured) {
    // Services of its own have new ports in each trial, so the contender is made anew.
    if (contender == null || !spec.services().isEmpty()) {
      try {
        ContenderSpec filled = study.placed(spec, placeholders);
        contender =
            factory.create(
                filled,
                new TrialContext(
                    context,
                    TrialOptions.hooks(filled),
                    warmedUp,
                    measured,
                    () -> setups.timesRunIn(spec.directory())));
      } catch (BadInput e) {
        return Outcome.failed(String.valueOf(e.getMessage()));
      }
    }
    Outcome outcome =
        contender.measure(
            round, turns.areSliced() ? new TurnsWithServices(turns, surroundings) : turns);
    if (hasServices && outcome.get(Fact.UNQUEUED).isPresent()) {
      // A server that takes its client's CPU to answer looks like any other program that does so.
      turns.needQuiet();
      return outcome.without(Fact.UNQUEUED);
    }
    return outcome;
  }

  /** Its own services run only in its turns, so work that they put off cannot slow a rival. */
  private record TurnsWithServices(Turns turns, Surroundings surroundings) implements Turns {
    @Override
    public boolean areSliced() {
      return true;
    }

    @Override
    public boolean isProbe() {
      return turns.isProbe();
    }

    @Override
    public void needQuiet() {
      turns.needQuiet();
    }

    @Override
    public void await() {
      surroundings.stopDuring(turns::await);
    }

    @Override
    public void finish() {
      surroundings.stopDuring(
          () -> {
            surroundings.slicesEnded();
            turns.finish();
          });
    }
  }
}
