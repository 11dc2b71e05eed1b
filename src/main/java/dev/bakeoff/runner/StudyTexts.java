package dev.bakeoff.runner;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a study's author wrote, in which they may have named files. */
final class StudyTexts {
  private StudyTexts() {}

  /** Its commands, inputs, options and services. */
  static List<String> of(StudySpec study) {
    return Stream.of(
            study.cases().stream().map(CaseSpec::input).flatMap(Stream::ofNullable),
            contenders(study).map(ContenderSpec::subject),
            contenders(study)
                .map(each -> each.options().where(option -> !option.is(Option.Role.REPORT)))
                .flatMap(options -> options.texts().values().stream()),
            StudySources.services(study).map(service -> service.start()),
            StudySources.services(study).flatMap(service -> service.templates().values().stream()),
            variables(study).stream().map(Map.Entry::getValue))
        .flatMap(texts -> texts)
        .distinct()
        .toList();
  }

  /** Every value that it gives to a variable. */
  static List<Map.Entry<String, String>> variables(StudySpec study) {
    return Stream.concat(
            contenders(study).flatMap(each -> each.options().all(TrialOptions.ENV).stream()),
            StudySources.services(study).flatMap(each -> each.environment().entrySet().stream()))
        .distinct()
        .toList();
  }

  private static Stream<ContenderSpec> contenders(StudySpec study) {
    return study.cases().stream().flatMap(spec -> spec.contenders().stream());
  }
}
