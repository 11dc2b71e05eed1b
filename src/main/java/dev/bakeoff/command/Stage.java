package dev.bakeoff.command;

import dev.bakeoff.process.Rig;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the right {@code --setup} in place in one folder. Contenders with the same setup and
 * cleanup share it; between the others it is taken down and put up at each switch.
 */
final class Stage {
  private final Rig rig;
  private @Nullable Recipe current;
  private Optional<String> failure = Optional.empty();
  private int setups;

  Stage(Rig rig) {
    this.rig = rig;
    rig.onClose(this::leave);
  }

  /** Returns the reason if the setup failed. */
  Optional<String> enter(Recipe recipe) {
    if (current == null || differ(current, recipe)) {
      leave();
      current = recipe;
      setups++;
      failure = recipe.hooks(rig).run("--setup", recipe.fixture().setup(), Map.of());
    }
    return failure;
  }

  /** A hook sees {@code --env}, so the same text with other variables is another setup. */
  static boolean differ(Recipe one, Recipe other) {
    boolean hasHooks = one.fixture().setup() != null || one.fixture().cleanup() != null;
    return !one.fixture().sameAs(other.fixture())
        || (hasHooks && !one.environment().equals(other.environment()));
  }

  /** Changes with each setup, after which warm-ups are due again. */
  int setups() {
    return setups;
  }

  private void leave() {
    Recipe leaving = current;
    current = null;
    if (leaving != null) {
      leaving
          .hooks(rig)
          .run("--cleanup", leaving.fixture().cleanup(), Map.of())
          .ifPresent(rig::notice);
    }
  }
}
