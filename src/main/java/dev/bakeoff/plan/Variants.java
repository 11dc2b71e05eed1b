package dev.bakeoff.plan;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Makes contenders of one subject's settings. A setting that is given several times makes one for
 * each of its values, and several such settings pair up in their order. Each variable of {@code
 * --env} is a setting of its own.
 */
public final class Variants {
  private static final List<Option<?>> HOOKS =
      List.of(TrialOptions.SETUP, TrialOptions.RELINK, TrialOptions.CLEANUP);

  private final Options options;

  /** By the name of each variable, its assignments as they were written. */
  private final Map<String, List<String>> variables = new LinkedHashMap<>();

  /** The options, but for {@code --env}, that are given several times. */
  private final List<Option<?>> repeated;

  /** By each setting that is given several times, how often. */
  private final Map<String, Integer> counts = new LinkedHashMap<>();

  public Variants(Options options) {
    this.options = options;
    for (String text : textsOf(TrialOptions.ENV)) {
      variables.computeIfAbsent(text.split("=", 2)[0], name -> new ArrayList<>()).add(text);
    }
    repeated =
        options.settings().keySet().stream()
            .filter(option -> option.is(Option.Trait.ONCE_FOR_EACH) && options.count(option) > 1)
            .toList();
    repeated.forEach(option -> counts.put(option.flag(), options.count(option)));
    variables.forEach((name, texts) -> counts.put("--env " + name, texts.size()));
    counts.values().removeIf(count -> count == 1);
  }

  /** For a contender that a study file names, which cannot stand for several. */
  public void requireOne() {
    if (!counts.isEmpty()) {
      throw new BadInput(
          counts.keySet().iterator().next()
              + " has several values, but the study names its contenders; give each its own");
    }
  }

  /**
   * The contenders, named by what tells them apart: their settings, or else the parameters. One
   * without rivals is named after the subject.
   */
  public List<Grid.Template> templates(String subject, Collection<String> parameters) {
    if (counts.isEmpty()) {
      String name = parameters.stream().map(each -> each + "={" + each + "}").collect(joining(" "));
      return List.of(new Grid.Template(name.isEmpty() ? subject : name, subject, options));
    }
    if (counts.values().stream().distinct().count() > 1) {
      throw new BadInput(
          counts.entrySet().stream()
                  .map(each -> each.getKey() + " is given " + each.getValue() + " times")
                  .collect(joining(", and "))
              + "; give each once, or once for each contender. For all combinations, use -L");
    }
    return IntStream.range(0, counts.values().iterator().next())
        .mapToObj(place -> new Grid.Template(nameOf(place), subject, optionsOf(place)))
        .toList();
  }

  private Options optionsOf(int place) {
    Options own = options;
    for (Option<?> option : repeated) {
      own = own.only(option, place);
    }
    Setting<?> all = options.settings().get(TrialOptions.ENV);
    List<String> assignments =
        variables.values().stream().map(texts -> texts.get(texts.size() > 1 ? place : 0)).toList();
    return all == null ? own : own.with(Setting.read(TrialOptions.ENV, assignments, all.place()));
  }

  /** A hook is long, so it names a contender only if nothing else does. */
  private String nameOf(int place) {
    List<String> parts = new ArrayList<>();
    for (List<String> texts : variables.values()) {
      if (texts.size() > 1) {
        // It is written as in a shell, so that the masker can tell where the value ends.
        String[] sides = texts.get(place).split("=", 2);
        String value = sides[sides.length - 1];
        parts.add(sides[0] + "=" + (value.contains(" ") ? Shell.join(List.of(value)) : value));
      }
    }
    repeated.stream()
        .filter(option -> !HOOKS.contains(option))
        .forEach(option -> parts.add(valueOf(option, place)));
    return parts.isEmpty() ? valueOf(repeated.get(0), place) : String.join(" ", parts);
  }

  private String valueOf(Option<?> option, int place) {
    String text = textsOf(option).get(place).strip();
    return text.isEmpty() ? "no " + option.name() : text;
  }

  private List<String> textsOf(Option<?> option) {
    Setting<?> setting = options.settings().get(option);
    return setting == null ? List.of() : setting.texts();
  }
}
