package dev.bakeoff.runner;

import dev.bakeoff.model.Spec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudySpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a study was asked for. None of this is a part of its identity.
 *
 * @param commandLine for people to read; empty if code asked
 * @param arguments the subjects before their parameters were filled in, or the study file
 * @param flags the options that were given with those
 */
public record Invocation(List<String> commandLine, List<String> arguments, Options flags) {
  static Invocation byCode(StudySpec study) {
    List<String> subjects =
        study.cases().stream()
            .flatMap(each -> each.contenders().stream())
            .map(ContenderSpec::subject)
            .distinct()
            .toList();
    return new Invocation(List.of(), subjects, Options.NONE);
  }

  /** The texts that describe the study, by their flags. */
  Map<String, List<String>> byFlag() {
    Map<String, List<String>> texts = new TreeMap<>(Map.of(Spec.ARGUMENTS, arguments));
    flags
        .where(option -> !option.is(Option.Role.REPORT))
        .settings()
        .forEach((option, setting) -> texts.put(option.flag(), setting.texts()));
    return texts;
  }
}
