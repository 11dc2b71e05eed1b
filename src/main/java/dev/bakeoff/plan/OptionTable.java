package dev.bakeoff.plan;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The options that a subcommand takes, in the order of its help. A class of options fills its table
 * while it is being loaded, and nothing changes it afterwards.
 */
public final class OptionTable {
  /** A flag without a value that stands for an option with one, as -N does for --shell none. */
  public record Shorthand(String flag, Option<?> option, String text) {}

  private record Exclusion(Option<?> one, Option<?> other) {}

  private final Map<Option<?>, List<String>> otherNames = new LinkedHashMap<>();
  private final List<Shorthand> shorthands = new ArrayList<>();
  private final List<Exclusion> exclusions = new ArrayList<>();

  /** A table with all that these have. An option that is in several gets the names of each. */
  public static OptionTable of(OptionTable... tables) {
    OptionTable all = new OptionTable();
    for (OptionTable table : tables) {
      table.otherNames.forEach((option, names) -> all.add(option, names.toArray(String[]::new)));
      all.shorthands.addAll(table.shorthands);
      all.exclusions.addAll(table.exclusions);
    }
    return all;
  }

  /**
   * Short names belong to the table, since -c means one thing for commands and another for load.
   */
  public <T> Option<T> add(Option<T> option, String... names) {
    otherNames.computeIfAbsent(option, key -> new ArrayList<>()).addAll(List.of(names));
    return option;
  }

  public void addShorthand(String flag, Option<?> option, String text) {
    shorthands.add(new Shorthand(flag, option, text));
  }

  /** The two cannot be given together, and one of them overrides the other. */
  public void exclude(Option<?> one, Option<?> other) {
    exclusions.add(new Exclusion(one, other));
  }

  public List<Option<?>> options() {
    return List.copyOf(otherNames.keySet());
  }

  public Optional<Option<?>> named(String name) {
    return otherNames.keySet().stream().filter(option -> option.name().equals(name)).findFirst();
  }

  /** The options that a command line can set. */
  public List<Option<?>> withFlags() {
    return options().stream().filter(option -> option.type().keys().isEmpty()).toList();
  }

  /** An option's flag, and then its other names. */
  public List<String> flags(Option<?> option) {
    List<String> flags = new ArrayList<>(List.of(option.flag()));
    flags.addAll(otherNames.getOrDefault(option, List.of()));
    return flags;
  }

  public List<Shorthand> shorthands() {
    return List.copyOf(shorthands);
  }

  /** The options that a study file can set, by their keys. */
  public Map<String, Option<?>> keys() {
    Map<String, Option<?>> keys = new LinkedHashMap<>();
    options().stream()
        .filter(option -> !option.is(Option.Trait.FLAG_ONLY))
        .forEach(option -> keys.put(option.name(), option));
    return keys;
  }

  List<Option<?>> excludedBy(Option<?> option) {
    return exclusions.stream()
        .filter(pair -> pair.one.equals(option) || pair.other.equals(option))
        .<Option<?>>map(pair -> pair.one.equals(option) ? pair.other : pair.one)
        .toList();
  }

  public void requireCompatible(Options given) {
    for (Exclusion pair : exclusions) {
      if (given.has(pair.one) && given.has(pair.other)) {
        throw new BadInput(pair.one.flag() + " cannot be combined with " + pair.other.flag());
      }
    }
  }
}
