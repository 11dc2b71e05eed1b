package dev.bakeoff.model;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A study as its journal records it, before revisions, a filter or a shard have rearranged it.
 * Options go by their declared names and have their values in one spelling, so flags, a study file
 * and code all give the same {@link #identity}.
 *
 * @param directory where it runs, from the folder that Bakeoff was started in
 * @param options those of the whole study that are a part of its identity
 * @param limits how long it is measured
 * @param report the options that only shape its report, but for the {@link Gate}
 * @param wording how it was written, which is no part of its identity
 */
public record Spec(
    String kind,
    String directory,
    Map<String, List<String>> options,
    Map<String, Limit> limits,
    Map<String, List<String>> report,
    List<Case> cases,
    Wording wording) {
  /** Stands for the spec that other tools' results and the journals of release 0.1.0 lack. */
  public static final Spec NONE =
      new Spec("", "", Map.of(), Map.of(), Map.of(), List.of(), new Wording("", null, Map.of()));

  /** The name of the limit that fixes the number of rounds. */
  public static final String RUNS = "runs";

  /** What messages call the commands, URLs or files that are compared. */
  public static final String ARGUMENTS = "arguments";

  /** What messages call the contenders' names. */
  public static final String NAMES = "--name";

  /**
   * One limit's value.
   *
   * @param amount in rounds or in seconds
   */
  public record Limit(String text, double amount) {}

  /**
   * One case.
   *
   * @param services those that its contenders share
   */
  public record Case(
      Map<String, String> parameters,
      @Nullable String input,
      Map<String, String> services,
      List<Contender> contenders) {}

  /** One contender, with its parameters filled in. */
  public record Contender(
      String name,
      String subject,
      Map<String, String> parameters,
      Map<String, List<String>> options,
      Map<String, String> services) {}

  /**
   * How a study was written.
   *
   * @param arguments its subjects before their parameters were filled in, or its file, as a line
   *     for a shell. They tell untitled sweeps apart
   * @param file the study file, if there is one
   * @param overrides the options that were laid over that file, and are a part of the identity
   */
  public record Wording(
      String arguments, @Nullable String file, Map<String, List<String>> overrides) {}

  /** What messages call a parameter. */
  public static String parameter(String name) {
    return "the parameter " + name;
  }

  /** What messages call an option. */
  public static String flag(String name) {
    return "--" + name;
  }

  public boolean isRecorded() {
    return !kind.isEmpty();
  }

  /** This spec with another value for an option of the whole study. */
  public Spec with(String option, String value) {
    Map<String, List<String>> changed = new TreeMap<>(options);
    changed.put(option, List.of(value));
    return new Spec(kind, directory, changed, limits, report, cases, wording);
  }

  /**
   * By what messages call it, each part of the identity with all the values that it has. This does
   * not say which contender has which value, so two studies are the same only if their {@link
   * #cases} are equal too.
   */
  public Map<String, String> identity() {
    Parts parts = new Parts();
    parts.add("the kind", kind);
    parts.add("the folder", directory);
    parts.addOptions(options);
    for (Case each : cases) {
      parts.add(ARGUMENTS, each.input);
      each.services.forEach(parts::add);
      for (Contender contender : each.contenders) {
        contender.parameters.forEach((name, value) -> parts.add(parameter(name), value));
        parts.addOptions(contender.options);
        parts.add(ARGUMENTS, contender.subject);
        parts.add(NAMES, contender.name);
        contender.services.forEach(parts::add);
      }
    }
    Map<String, String> identity = new LinkedHashMap<>();
    parts.values.forEach((part, values) -> identity.put(part, String.join(", ", values)));
    return identity;
  }

  private static final class Parts {
    private final Map<String, Set<String>> values = new LinkedHashMap<>();

    void add(String part, @Nullable String value) {
      if (value != null && !value.isEmpty()) {
        values.computeIfAbsent(part, unused -> new LinkedHashSet<>()).add(value);
      }
    }

    void addOptions(Map<String, List<String>> byName) {
      byName.forEach((name, texts) -> add(flag(name), String.join(" ", texts)));
    }
  }
}
