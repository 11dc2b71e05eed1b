package dev.bakeoff.runner;

import dev.bakeoff.model.Gate;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.PairedRequests;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Refuses, before anything runs, a limit of the gate on a request that the study never sends. */
final class RequestLimits {
  private static final int MOST_NAMES = 20;

  private RequestLimits() {}

  /**
   * The masker must know the contenders' secrets, since a limit uses a request's published name.
   */
  static void requireKnown(StudySpec study, Masker masker) {
    List<String> wanted =
        GateRequest.of(study.options()).limits().stream()
            .map(Gate.Limit::request)
            .filter(Objects::nonNull)
            .toList();
    if (wanted.isEmpty()) {
      return;
    }
    Set<String> known = new LinkedHashSet<>();
    for (CaseSpec sample : study.samples()) {
      List<String> baseline = List.of();
      for (ContenderSpec contender : sample.contenders()) {
        Optional<List<String>> names = study.kind().requestNames(contender, masker);
        // A setup has yet to write the requests. The gate does not pass if the name never turns up.
        if (names.isEmpty()) {
          return;
        }
        boolean byPlace =
            study.kind().pairsByPlace(contender)
                || study.kind().pairsByPlace(sample.contenders().get(0));
        known.addAll(byPlace ? PairedRequests.names(names.get(), baseline) : names.get());
        baseline = baseline.isEmpty() ? names.get() : baseline;
      }
    }
    for (String name : wanted) {
      if (!known.contains(name)) {
        throw new BadInput("--fail-if-worse: " + whyUnknown(name, known, masker));
      }
    }
  }

  private static String whyUnknown(String name, Set<String> known, Masker masker) {
    if (known.isEmpty()) {
      return "only a mix, a scenario or a replay of several requests has figures for each; leave"
          + " out @"
          + name;
    }
    List<String> quoted = known.stream().map(each -> "'" + each + "'").toList();
    return (masker.mask(name).equals(name)
            ? "there is no request '" + name + "'"
            : "name a request as reports do, with " + Masker.MASK + " for a hidden value")
        + ". The requests are "
        + String.join(", ", Words.firstFew(quoted, MOST_NAMES));
  }
}
