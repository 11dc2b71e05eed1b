package dev.bakeoff.runner;

import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.secrets.Masker;
import dev.bakeoff.text.secrets.Secrets;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Teaches the masker the secrets that a study gives, before any of its text is shown or saved. */
final class StudySecrets {
  private final Masker masker = Secrets.masker();

  /** A study of many cases repeats most of its values, and each is looked at only once. */
  private final Set<Object> seen = new HashSet<>();

  private StudySecrets() {}

  static void learn(StudySpec study) {
    StudySecrets secrets = new StudySecrets();
    study.options().all(StudyOptions.SECRET).forEach(secrets.masker::addName);
    System.getenv().forEach(secrets.masker::learn);
    for (CaseSpec spec : study.cases()) {
      spec.parameters().entrySet().forEach(secrets::learn);
      spec.sharedServices().forEach(secrets::learnService);
      spec.contenders().forEach(secrets::learnContender);
    }
  }

  private void learnContender(ContenderSpec contender) {
    learn(contender.subject());
    contender.parameters().entrySet().forEach(this::learn);
    contender.options().values().forEach(this::learn);
    contender.services().forEach(this::learnService);
  }

  private void learnService(Service service) {
    learn(service.start());
    service.environment().entrySet().forEach(this::learn);
    service.ready().forEach(this::learn);
    service.templates().values().forEach(this::learn);
  }

  /** Takes a text, or a name with its value. Values of other types hold no secrets. */
  private void learn(Object value) {
    if (value instanceof Map.Entry<?, ?> named
        && seen.add(List.of(named.getKey(), named.getValue()))) {
      masker.learn(named.getKey().toString(), named.getValue().toString());
    } else if (value instanceof String text && seen.add(text)) {
      masker.learn(text);
    }
  }
}
