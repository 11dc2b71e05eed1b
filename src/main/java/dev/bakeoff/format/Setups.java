package dev.bakeoff.format;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Hooks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps one case's {@code --setup} commands in force, since another case's may write the same
 * files. A case needs all of its contenders' at once, because they share a worker for the sizes.
 */
final class Setups {
  private final RunContext context;
  private List<Step> current = List.of();

  /** A command, and where it runs. */
  record Step(Path directory, String command) {}

  Setups(RunContext context) {
    this.context = context;
  }

  void require(List<Step> steps) {
    Optional<String> failure = enter(steps);
    if (failure.isPresent()) {
      throw new BadInput(failure.get());
    }
  }

  Contender before(List<Step> steps, Contender contender) {
    return round -> enter(steps).map(Outcome::failed).orElseGet(() -> contender.measure(round));
  }

  private Optional<String> enter(List<Step> steps) {
    if (steps.equals(current)) {
      return Optional.empty();
    }
    current = List.of();
    for (Step step : steps) {
      Optional<String> failure =
          Hooks.in(step.directory, context).run("--setup", step.command, Map.of());
      if (failure.isPresent()) {
        return failure;
      }
    }
    current = steps;
    return Optional.empty();
  }
}
