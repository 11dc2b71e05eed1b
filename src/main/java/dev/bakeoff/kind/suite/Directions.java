package dev.bakeoff.kind.suite;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.importer.Imports;
import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.text.BadInput;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Which way a benchmark's own metrics are better. Only a trial shows that it has any. */
final class Directions {
  private final UnaryOperator<Outcome> describe;
  private final Set<String> deciding = new HashSet<>();

  Directions(StudyPlan plan, CaseSpec spec) {
    // Contenders are compared only on a metric that is described alike for all of them.
    describe = Imports.describing(spec.baseline().options().all(TrialOptions.METRIC));
    if (spec.contenders().size() > 1) {
      deciding.add(plan.primary());
      deciding.addAll(plan.rule().gate().metrics());
    }
  }

  /** Applies {@code --metric}, and ends the study rather than let a guess decide it. */
  Contender around(Contender contender) {
    return (round, turns) -> {
      Outcome outcome = describe.apply(contender.measure(round, turns));
      for (Metric metric : outcome.values().keySet()) {
        if (deciding.contains(metric.name()) && MetricFlag.isNeededFor(metric)) {
          throw new BadInput(MetricFlag.noDirection(metric.name()));
        }
      }
      return outcome;
    };
  }
}
