package dev.bakeoff.command;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Stage;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Hooks;
import dev.bakeoff.process.SameOutput;
import java.util.Map;

/** A command with its hooks and warm-ups. */
final class CommandContender implements Contender {
  private static final String ITERATION = "HYPERFINE_ITERATION";

  private final Recipe recipe;
  private final CommandRun run;
  private final Hooks hooks;
  private final Stage stage;
  private final SameOutput sameOutput;
  private final Runnable measuring;
  private int warmedAtSetup = -1;

  CommandContender(
      Recipe recipe,
      CommandRun run,
      Hooks hooks,
      Stage stage,
      SameOutput sameOutput,
      Runnable measuring) {
    this.measuring = measuring;
    this.recipe = recipe;
    this.run = run;
    this.hooks = hooks;
    this.stage = stage;
    this.sameOutput = sameOutput;
  }

  @Override
  public Outcome measure(int round) {
    for (int i = 0; warmedAtSetup != stage.setups() && i < recipe.options().warmups; i++) {
      Outcome warmup = betweenHooks("warmup-" + i, false);
      if (!warmup.ok()) {
        return Outcome.failed("in a warm-up run: " + warmup.reason());
      }
    }
    warmedAtSetup = stage.setups();
    Outcome outcome = betweenHooks(Integer.toString(round - 1), true);
    sameOutput.trialEnded(outcome.ok());
    return outcome;
  }

  private Outcome betweenHooks(String iteration, boolean timed) {
    Map<String, String> variables = Map.of(ITERATION, iteration);
    return hooks.around(
        recipe.prepare(),
        recipe.conclude(),
        variables,
        null,
        () -> {
          if (timed) {
            measuring.run();
          }
          Outcome outcome = run.once(variables, timed ? sameOutput : null);
          return timed && outcome.ok() ? check(outcome, variables) : outcome;
        });
  }

  private Outcome check(Outcome outcome, Map<String, String> variables) {
    return hooks
        .run("--check", recipe.check(), variables)
        .map(reason -> outcome.rejected(Status.WRONG, reason))
        .orElse(outcome);
  }
}
