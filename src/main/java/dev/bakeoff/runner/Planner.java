package dev.bakeoff.runner;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Gate;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks a study and decides how it is to run. It starts no contender, hook or service, and keeps
 * no file.
 */
public final class Planner {
  private Planner() {}

  public static StudyPlan plan(StudySpec given) {
    Masker masker = StudySecrets.of(given);
    return MaskedErrors.around(masker, () -> plan(given, masker));
  }

  static StudyPlan plan(StudySpec given, Masker masker) {
    Map<String, String> commits = Revisions.commits(given);
    StudySpec study = filtered(Revisions.spread(withDistinctNames(given), commits));
    ContenderKind kind = study.kind();
    List<CaseSpec> samples = study.samples();
    for (CaseSpec sample : samples) {
      sample.contenders().forEach(contender -> checkOptions(kind, contender));
    }
    // The files of a revision can only be looked for once it has been checked out. A suite's
    // check looks at none.
    if (commits.isEmpty() || kind.hasOneSubject()) {
      checkContenders(kind, samples, masker);
      RequestLimits.requireKnown(study, masker);
    }
    for (String metric : StudyOptions.tradeoff(study.options())) {
      kind.metricNamed(StudyOptions.TRADEOFF, metric, samples);
    }
    Gate gate = GateRequest.of(study.options());
    GateLimits.check(gate, kind, samples);
    if (kind.hasOneSubject()) {
      GateRequest.requireRivals(gate, samples);
    }
    StoppingRule rule = kind.stoppingRule(samples.get(0).baseline(), study.options());
    return Sharding.of(
        new StudyPlan(
            given,
            study,
            rule.gated(gate),
            primary(kind, samples, study.options()),
            commits,
            null,
            masker));
  }

  /**
   * Cases that are left out now need no setup. A kind that finds its cases later is filtered then.
   */
  private static StudySpec filtered(StudySpec study) {
    return study.kind().findsMoreCases(study.cases().get(0))
        ? study
        : study.with(CaseFilter.narrow(study.options(), study.cases()));
  }

  private static String primary(ContenderKind kind, List<CaseSpec> samples, Options study) {
    return study
        .find(StudyOptions.PRIMARY)
        .map(name -> kind.metricNamed(StudyOptions.PRIMARY, name, samples))
        .orElseGet(() -> kind.usualPrimary(samples, study));
  }

  private static StudySpec withDistinctNames(StudySpec study) {
    List<CaseSpec> cases = new ArrayList<>();
    for (CaseSpec spec : study.cases()) {
      List<String> names = Names.distinct(spec.names());
      cases.add(
          spec.with(
              IntStream.range(0, names.size())
                  .mapToObj(i -> spec.contenders().get(i).named(names.get(i)))
                  .toList()));
    }
    return study.with(cases);
  }

  private static void checkOptions(ContenderKind kind, ContenderSpec contender) {
    contender.options().requireValid();
    contender.place().blame(() -> kind.options().requireCompatible(contender.options()));
  }

  static void checkContenders(ContenderKind kind, List<CaseSpec> samples, Masker masker) {
    for (CaseSpec sample : samples) {
      for (ContenderSpec contender : sample.contenders()) {
        contender.place().blame(() -> kind.findSecrets(contender, masker));
        contender.place().blame(() -> kind.check(contender, sample));
      }
    }
  }
}
