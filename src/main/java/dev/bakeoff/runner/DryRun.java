package dev.bakeoff.runner;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.engine.TimeLimit;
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
import java.util.function.DoubleUnaryOperator;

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
            + (kind.hasOneSubject() ? " for each benchmark" : "")
            + (plan.shard() == null ? "" : " in shard " + plan.shard().name()));
    // The lines show placeholders as they were written, while the times need them filled in.
    study.cases().forEach(spec -> describe(spec, plan, lines));
    if (study.options().has(ReportOptions.FAIL_IF_WORSE)) {
      // The action reads this line, to refuse a gate that would not judge the change.
      lines.add(
          "Gate: against the first "
              + (study.options().has(StudyOptions.GIT_REV) ? "revision." : "contender."));
    }
    lines.add(expectedTime(plan));
    if (Explaining.isAskedFor(study.options())) {
      lines.add(Explaining.describe(study.options()));
    }
    new TimeLimit(StudyOptions.timeLimit(study.options()), () -> 0)
        .warning(leastSeconds(plan))
        .ifPresent(lines::add);
    return lines.stream().map(line -> plan.masker().mask(line) + "\n").collect(joining());
  }

  private static String expectedTime(StudyPlan plan) {
    StudySpec study = plan.study();
    StoppingRule rule = plan.rule();
    double seconds = total(study, trial -> rule.mostRounds(trial) * trial, rule.budget());
    double limit = StudyOptions.timeLimit(study.options());
    if (seconds >= limit) {
      return "Expected time: up to about " + Amounts.roughly(limit) + ", by --time-limit.";
    }
    List<CaseSpec> samples = study.samples();
    boolean known =
        samples.isEmpty() || study.kind().trialSeconds(samples.get(0).baseline()).isPresent();
    return "Expected time: up to about "
        + Amounts.roughly(seconds)
        + (known
            ? ", plus setups and the servers' starts."
            : ", by the budget; the least rounds run however long they take.");
  }

  /** What the fewest rounds will take, as far as the lengths of trials are known beforehand. */
  static double leastSeconds(StudyPlan plan) {
    return total(plan.study(), trial -> plan.rule().minRounds() * trial, 0);
  }

  /** Sums a time over all contenders, which follows from a trial's seconds where they are known. */
  private static double total(StudySpec study, DoubleUnaryOperator fromTrial, double ifUnknown) {
    double seconds = 0;
    for (CaseSpec sample : study.samples()) {
      for (ContenderSpec contender : sample.contenders()) {
        OptionalDouble trial = study.kind().trialSeconds(contender);
        double each = trial.isPresent() ? fromTrial.applyAsDouble(trial.getAsDouble()) : ifUnknown;
        seconds += each * study.kind().describe(contender).size();
      }
    }
    return seconds;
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
