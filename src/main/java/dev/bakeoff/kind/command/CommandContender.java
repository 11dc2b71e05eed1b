package dev.bakeoff.kind.command;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Hook;
import dev.bakeoff.trial.SameOutput;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A command with its hooks and warm-ups. */
final class CommandContender implements Contender {
  private static final String ITERATION = "HYPERFINE_ITERATION";

  private final CommandSettings settings;
  private final CommandRun run;
  private final TrialContext trial;
  private final SameOutput sameOutput;
  private int warmedAtSetup = -1;
  private int warmedInRound;
  private @Nullable Caveat leftByWarmup;

  CommandContender(
      CommandSettings settings, CommandRun run, TrialContext trial, SameOutput sameOutput) {
    this.settings = settings;
    this.run = run;
    this.trial = trial;
    this.sameOutput = sameOutput;
  }

  @Override
  public Outcome measure(int round, Turns turns) {
    Outcome outcome = warmUp(round).orElseGet(() -> timedRun(round, turns));
    if (round == warmedInRound && leftByWarmup != null) {
      outcome = outcome.withCaveat(leftByWarmup);
    }
    return round == 1
        ? ShellSyntax.caveat(settings).map(outcome::withCaveat).orElse(outcome)
        : outcome;
  }

  /** Runs the warm-ups if they are due, and returns the failure if one fails. */
  private Optional<Outcome> warmUp(int round) {
    for (int i = 0;
        warmedAtSetup != trial.setups().getAsInt()
            && i < settings.options().get(CommandOptions.WARMUP);
        i++) {
      Outcome warmup = betweenHooks("warmup-" + i, false, round, Turns.WHOLE);
      for (Caveat caveat : warmup.caveats()) {
        if (caveat.is(CaveatCode.LEFT_PROCESSES)) {
          leftByWarmup = caveat;
          warmedInRound = round;
        }
      }
      if (!warmup.ok()) {
        return Optional.of(Outcome.failed("in a warm-up run: " + warmup.reason()));
      }
    }
    warmedAtSetup = trial.setups().getAsInt();
    return Optional.empty();
  }

  private Outcome timedRun(int round, Turns turns) {
    Outcome outcome = betweenHooks(Integer.toString(round - 1), true, round, turns);
    sameOutput.trialEnded(outcome.ok());
    if (sameOutput.modelIsEmpty()) {
      throw new BadInput(
          "--same-output has no output to compare: "
              + settings.name()
              + " printed nothing on standard output. Have the commands print their results, or"
              + " test the files that they write with --check");
    }
    return outcome;
  }

  private Outcome betweenHooks(String iteration, boolean timed, int round, Turns turns) {
    Map<String, String> variables = Map.of(ITERATION, iteration);
    return trial
        .hooks()
        .around(
            trial.context(),
            variables,
            null,
            () -> {
              if (timed) {
                trial.warmedUp().run();
              }
              Outcome outcome = run.once(round, turns, variables, timed ? sameOutput : null);
              trial.measured().run();
              return timed && outcome.ok() ? check(outcome, variables) : outcome;
            });
  }

  private Outcome check(Outcome outcome, Map<String, String> variables) {
    return trial
        .hooks()
        .run(Hook.CHECK, trial.context(), variables)
        .map(reason -> outcome.rejected(Status.WRONG, reason))
        .orElse(outcome);
  }
}
