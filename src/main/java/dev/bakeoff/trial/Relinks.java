package dev.bakeoff.trial;

import dev.bakeoff.process.RunContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Gives the build in each folder its round's layout, with {@code --relink}. Contenders with the
 * same command share its work. Different commands in one folder may write the same program, so they
 * run again at each switch, as setups do.
 */
public final class Relinks {
  private static final String LAYOUT = "BAKEOFF_LAYOUT";

  /** The last link in a folder. It is undone by the next setup there. */
  private record Link(Hooks hooks, int layout, int afterSetups, Optional<String> failure) {}

  private final RunContext context;
  private final Setups setups;
  private final Setups.Observer observer;
  private final Map<Path, Link> byDirectory = new HashMap<>();
  private final Set<Hooks> observed = new HashSet<>();

  /** The observer sees each command's first run. */
  public Relinks(RunContext context, Setups setups, Setups.Observer observer) {
    this.context = context;
    this.setups = setups;
    this.observer = observer;
  }

  /** Whether contenders with these hooks may undo each other's links. */
  public static boolean takeTurns(List<Hooks> contenders) {
    List<Hooks> links =
        contenders.stream()
            .filter(hooks -> hooks.has(Hook.RELINK))
            .map(hooks -> hooks.only(Hook.RELINK))
            .distinct()
            .toList();
    return links.stream().map(Hooks::directory).distinct().count() < links.size();
  }

  /**
   * Links a contender's build for a round, unless that is done, and returns the reason if it
   * failed. The contender's setup must be in place.
   */
  public Optional<String> enter(Hooks contender, int round) {
    if (!contender.has(Hook.RELINK)) {
      return Optional.empty();
    }
    Hooks hooks = contender.only(Hook.RELINK);
    int layout = context.layoutOf(round);
    int afterSetups = setups.timesRunIn(hooks.directory());
    Link last = byDirectory.get(hooks.directory());
    if (last == null
        || last.layout != layout
        || last.afterSetups != afterSetups
        || !last.hooks.equals(hooks)) {
      last = new Link(hooks, layout, afterSetups, context.building(() -> run(hooks, layout)));
      byDirectory.put(hooks.directory(), last);
    }
    return last.failure;
  }

  private Optional<String> run(Hooks hooks, int layout) {
    Supplier<Optional<String>> link =
        () -> hooks.run(Hook.RELINK, context, Map.of(LAYOUT, Integer.toString(layout)));
    return observed.add(hooks) ? observer.around(hooks.directory(), link) : link.get();
  }
}
