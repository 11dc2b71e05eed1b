package dev.bakeoff.trial;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.process.RunContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the right {@code --setup} in place in each folder. Contenders with the same setup and
 * cleanup share it. Between the others, the cleanup and the next setup run at each switch.
 */
public final class Setups {
  /**
   * What must be in place before a contender runs, and how to take it away. Equal ones are shared.
   *
   * @param owner tells the one contender that it is for; null if any may share it
   */
  public record Setup(Hooks hooks, @Nullable String owner) {
    public Setup {
      hooks = hooks.only(Hook.SETUP, Hook.CLEANUP);
    }

    Path directory() {
      return hooks.directory();
    }
  }

  /** What is in place in one folder, and why that failed, if it did. */
  private record InPlace(List<Setup> setups, Optional<String> failure) {}

  /** Runs a setup in a folder, with whatever it wants to do before and after. */
  public interface Observer {
    Observer NONE = (directory, setup) -> setup.get();

    Optional<String> around(Path directory, Supplier<Optional<String>> setup);
  }

  private static final String NOT_REPEATABLE =
      "\n"
          + "This setup worked before, and ran again since another had run in between. Make it"
          + " repeatable, or undo it in --cleanup.";

  private final RunContext context;
  private final Observer observer;
  private final Map<Path, InPlace> byDirectory = new LinkedHashMap<>();
  private final Map<Path, Integer> timesRun = new HashMap<>();
  private final Set<Setup> worked = new HashSet<>();

  public Setups(RunContext context) {
    this(context, Observer.NONE);
  }

  public Setups(RunContext context, Observer observer) {
    this.context = context;
    this.observer = observer;
  }

  /** Whether contenders with these setups will undo each other's. */
  public static boolean takeTurns(List<Setup> setups) {
    Setup first = setups.get(0);
    return setups.stream()
        .skip(1)
        .anyMatch(each -> each.directory().equals(first.directory()) && !each.equals(first));
  }

  /** Puts all of these in place, and returns the reason if one failed. */
  public Optional<String> enter(List<Setup> wanted) {
    return context.building(() -> switchTo(wanted));
  }

  private Optional<String> switchTo(List<Setup> wanted) {
    // One contender's own setup ends with its turn, whichever folder the next one runs in.
    for (Path directory : List.copyOf(byDirectory.keySet())) {
      if (requireNonNull(byDirectory.get(directory)).setups.stream()
          .anyMatch(setup -> setup.owner != null && !wanted.contains(setup))) {
        leave(directory);
      }
    }
    Optional<String> failure = Optional.empty();
    for (Path directory : wanted.stream().map(Setup::directory).distinct().toList()) {
      failure =
          failure.or(
              () ->
                  enter(
                      directory,
                      wanted.stream()
                          .filter(setup -> setup.directory().equals(directory))
                          .toList()));
    }
    return failure;
  }

  private Optional<String> enter(Path directory, List<Setup> wanted) {
    InPlace current = byDirectory.get(directory);
    if (current != null && current.setups.equals(wanted)) {
      return current.failure;
    }
    leave(directory);
    if (timesRun.merge(directory, 1, Integer::sum) == 1) {
      context.onClose(() -> leave(directory));
    }
    // It is noted before it runs, so that the cleanup follows even a setup cut short by Ctrl-C.
    byDirectory.put(directory, new InPlace(wanted, Optional.empty()));
    Optional<String> failure = Optional.empty();
    for (Setup setup : wanted) {
      failure = failure.or(() -> run(setup));
    }
    byDirectory.put(directory, new InPlace(wanted, failure));
    return failure;
  }

  private Optional<String> run(Setup setup) {
    if (!setup.hooks.has(Hook.SETUP)) {
      return Optional.empty();
    }
    Supplier<Optional<String>> hook = () -> runShown(setup, Hook.SETUP);
    // A setup that has an owner is undone before the next contender's, so the two cannot clash.
    Optional<String> failure =
        setup.owner == null ? observer.around(setup.directory(), hook) : hook.get();
    if (failure.isEmpty()) {
      worked.add(setup);
    }
    return failure.map(reason -> worked.contains(setup) ? reason + NOT_REPEATABLE : reason);
  }

  /** A number that grows with each setup in a folder, after which warm-ups are due again. */
  public int timesRunIn(Path directory) {
    return timesRun.getOrDefault(directory, 0);
  }

  private void leave(Path directory) {
    InPlace leaving = byDirectory.remove(directory);
    if (leaving != null) {
      leaving.setups.stream()
          .filter(setup -> setup.hooks.has(Hook.CLEANUP))
          .forEach(setup -> runShown(setup, Hook.CLEANUP).ifPresent(context::notice));
    }
  }

  private Optional<String> runShown(Setup setup, Hook hook) {
    return context.during("running " + hook.flag(), () -> setup.hooks.run(hook, context, Map.of()));
  }
}
