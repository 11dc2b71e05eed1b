package dev.bakeoff.runner;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalDouble;

/** Says what a plan would run, and for how long. */
public final class DryRun {
  private DryRun() {}

  public static String describe(StudyPlan plan) {
    StudySpec study = plan.study();
    ContenderKind kind = study.kind();
    List<CaseSpec> samples = study.samples();
    List<String> lines = new ArrayList<>();
    lines.add(
        requireNonNullElse(study.title(), "A study")
            + ": "
            + kind.name()
            + ", "
            + Words.count(samples.size(), "case")
            + (plan.shard() == null ? "" : " in shard " + plan.shard().name()));
    double seconds = 0;
    for (int i = 0; i < samples.size(); i++) {
      // The lines show placeholders as they were written, while the times need them filled in.
      describe(study.cases().get(i), plan, lines);
      for (ContenderSpec sample : samples.get(i).contenders()) {
        OptionalDouble trial = kind.trialSeconds(sample);
        double each =
            trial.isPresent()
                ? plan.rule().mostRounds(trial.getAsDouble()) * trial.getAsDouble()
                : plan.rule().budget();
        seconds += each * kind.describe(sample).size();
      }
    }
    if (study.options().has(ReportOptions.FAIL_IF_WORSE)) {
      // The action reads this line, to refuse a gate that would not judge the change.
      lines.add(
          "Gate: against the first "
              + (study.options().has(StudyOptions.GIT_REV) ? "revision." : "contender."));
    }
    boolean known = samples.isEmpty() || kind.trialSeconds(samples.get(0).baseline()).isPresent();
    lines.add(
        "Expected time: up to about "
            + Amounts.roughly(seconds)
            + (known
                ? ", plus setups and the servers' starts."
                : ", by the budget; the least rounds run however long they take."));
    return lines.stream().map(line -> plan.masker().mask(line) + "\n").collect(joining());
  }

  private static void describe(CaseSpec spec, StudyPlan plan, List<String> lines) {
    if (!spec.parameters().isEmpty()) {
      lines.add(CaseHeader.label(plan.masker().maskParameters(spec.parameters())));
    }
    spec.sharedServices().forEach(service -> lines.add("  shared service " + describe(service)));
    Iterator<String> published = Names.distinct(plan.masker()::mask, spec.names()).iterator();
    for (ContenderSpec contender : spec.contenders()) {
      plan.study()
          .kind()
          .describe(contender.named(published.next()))
          .forEach(line -> lines.add("  " + line));
      contender.services().forEach(service -> lines.add("    service " + describe(service)));
    }
  }

  private static String describe(Service service) {
    return service.name() + ": " + service.start().strip();
  }
}
