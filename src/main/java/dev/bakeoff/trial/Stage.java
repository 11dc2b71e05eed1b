package dev.bakeoff.trial;

import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.process.RunContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the right {@code --setup} in place in one folder. Contenders with the same setup and
 * cleanup share it; between the others it is taken down and put up at each switch.
 */
public final class Stage {
  private @Nullable Fixture current;
  private Optional<String> failure = Optional.empty();
  private int setups;

  /**
   * What must be in place before a contender runs, and how to take it away.
   *
   * @param owner the one contender that it is for, or null if all that are alike may share it
   */
  public record Fixture(
      @Nullable String setup,
      @Nullable String cleanup,
      Hooks hooks,
      @Nullable ContenderSpec owner) {
    public Fixture(@Nullable String setup, @Nullable String cleanup, Hooks hooks) {
      this(setup, cleanup, hooks, null);
    }

    /** The same, but put up and taken down for this contender alone. */
    public Fixture onlyFor(ContenderSpec entry) {
      return new Fixture(setup, cleanup, hooks, entry);
    }

    /** A hook sees {@code --env}, so the same text with other variables is another setup. */
    @SuppressWarnings("ReferenceEquality") // Two cases may have equal entries.
    boolean differsFrom(Fixture other) {
      return owner != other.owner
          || !Objects.equals(setup, other.setup)
          || !Objects.equals(cleanup, other.cleanup)
          || ((setup != null || cleanup != null)
              && !hooks.environment().equals(other.hooks.environment()));
    }
  }

  public Stage(RunContext context) {
    context.onClose(this::leave);
  }

  /** What to tell the user if these contenders will take turns on one stage; else null. */
  public static @Nullable String switchNotice(List<Fixture> fixtures) {
    Fixture first = fixtures.get(0);
    return fixtures.stream()
            .anyMatch(
                each ->
                    each.hooks.directory().equals(first.hooks.directory())
                        && each.differsFrom(first))
        ? "--setup or --cleanup differs between the contenders, so they run again at each switch,"
            + " followed by the warm-ups."
        : null;
  }

  /** Returns the reason if the setup failed. */
  public Optional<String> enter(Fixture fixture) {
    if (current == null || current.differsFrom(fixture)) {
      leave();
      current = fixture;
      setups++;
      failure = fixture.hooks.run("--setup", fixture.setup, Map.of());
    }
    return failure;
  }

  /** Changes with each setup, after which warm-ups are due again. */
  public int setups() {
    return setups;
  }

  private void leave() {
    Fixture leaving = current;
    current = null;
    if (leaving != null) {
      leaving
          .hooks
          .run("--cleanup", leaving.cleanup, Map.of())
          .ifPresent(leaving.hooks.context()::notice);
    }
  }
}
