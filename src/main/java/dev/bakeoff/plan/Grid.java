package dev.bakeoff.plan;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Spreads a command line's templates and parameters over cases. With one template its expansions
 * are the contenders; with several, each combination of parameters is a case.
 */
public final class Grid {
  /**
   * A contender before its parameters are filled in.
   *
   * @param name what it is called unless --name says otherwise
   */
  public record Template(String name, String subject, Options options) {}

  private final List<Template> templates;
  private final List<String> names;
  private final List<Map<String, String>> combinations;
  private final int total;

  public Grid(List<Template> templates, Options study) {
    this.templates = templates;
    this.names = study.all(StudyOptions.NAME);
    this.combinations = StudyOptions.parameters(study).combinations();
    this.total = templates.size() * combinations.size();
    if (names.size() > templates.size() && names.size() != total) {
      throw new BadInput(
          "--name is given " + names.size() + " times for " + Words.count(total, "contender"));
    }
  }

  /** A template for each subject, named after it. */
  public static List<Template> templates(List<String> subjects, Options options) {
    return subjects.stream().map(subject -> new Template(subject, subject, options)).toList();
  }

  public List<CaseSpec> cases() {
    return cases(0);
  }

  /** The cases with one more contender in front of each, as its baseline. */
  public List<CaseSpec> casesLedBy(Template baseline) {
    Template first =
        new Template(baseline.name, baseline.subject, ownValues(baseline.options, 1, -1));
    List<CaseSpec> cases = new ArrayList<>();
    for (CaseSpec spec : cases(1)) {
      requireNoOtherParameter(first, spec.parameters());
      List<ContenderSpec> contenders = new ArrayList<>(spec.contenders());
      contenders.add(
          0, fill(first, Placeholders.fill(first.name, spec.parameters()), spec.parameters()));
      cases.add(spec.with(contenders));
    }
    return cases;
  }

  /**
   * Where the parameters tell the contenders apart, a baseline beside them has no value for any.
   */
  private void requireNoOtherParameter(Template baseline, Map<String, String> ofCase) {
    for (String parameter : combinations.get(0).keySet()) {
      Optional<String> user =
          Placeholders.mentions(baseline.subject, parameter)
              ? Optional.of("its command")
              : baseline.options.mentioning(parameter).map(Option::flag);
      if (user.isPresent() && !ofCase.containsKey(parameter)) {
        throw new BadInput(
            "--reference has no value for {"
                + parameter
                + "}, which "
                + user.get()
                + " uses; list the reference as a command, or give a hook once for each, the"
                + " reference first");
      }
    }
  }

  private List<CaseSpec> cases(int extraBaselines) {
    List<ContenderSpec> contenders = new ArrayList<>();
    for (int position = 0; position < total; position++) {
      Template template = templates.get(position % templates.size());
      Map<String, String> parameters = combinations.get(position / templates.size());
      Template own =
          new Template(
              template.name,
              template.subject,
              ownValues(template.options, extraBaselines, position));
      contenders.add(fill(own, name(position, parameters), parameters));
    }
    if (templates.size() == 1) {
      return List.of(CaseSpec.of(Map.of(), contenders));
    }
    return IntStream.range(0, combinations.size())
        .mapToObj(
            i ->
                CaseSpec.of(
                    combinations.get(i),
                    contenders.subList(i * templates.size(), (i + 1) * templates.size())))
        .toList();
  }

  private static ContenderSpec fill(
      Template template, String name, Map<String, String> parameters) {
    return ContenderSpec.of(name, template.subject, parameters, template.options)
        .filled(parameters);
  }

  /** --name may be given for each template, or for each of their expansions. */
  private String name(int position, Map<String, String> parameters) {
    int index = names.size() == total ? position : position % templates.size();
    if (index < names.size()) {
      return Placeholders.fill(names.get(index), parameters);
    }
    String pattern = templates.get(position % templates.size()).name;
    Map<String, String> unnamed = new LinkedHashMap<>(parameters);
    unnamed.keySet().removeIf(parameter -> pattern.contains("{" + parameter + "}"));
    return Placeholders.fill(pattern, parameters) + (templates.size() == 1 ? suffix(unnamed) : "");
  }

  /** Parameters that a name leaves out still have to tell the contenders apart. */
  static String suffix(Map<String, String> unnamed) {
    String rest =
        unnamed.entrySet().stream()
            .map(parameter -> parameter.getKey() + " = " + parameter.getValue())
            .collect(joining(", "));
    return rest.isEmpty() ? "" : " (" + rest + ")";
  }

  /**
   * Picks one contender's value of each option that was given once for each template, or once for
   * each expansion. An extra baseline comes first in either order, and has the position -1.
   */
  private Options ownValues(Options options, int extraBaselines, int position) {
    Options own = options;
    for (Option<?> option : options.settings().keySet()) {
      int given = options.count(option);
      if (!option.is(Option.Trait.ONCE_FOR_EACH) || given < 2) {
        continue;
      }
      if (given != extraBaselines + total && given != extraBaselines + templates.size()) {
        throw new BadInput(
            option.flag()
                + " is given "
                + given
                + " times; give it once, or once for each of the "
                + (extraBaselines + total)
                + " contenders");
      }
      boolean forEachExpansion = given == extraBaselines + total || position < 0;
      own =
          own.only(
              option, extraBaselines + (forEachExpansion ? position : position % templates.size()));
    }
    return own;
  }
}
