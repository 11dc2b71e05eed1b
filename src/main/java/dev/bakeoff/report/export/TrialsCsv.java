package dev.bakeoff.report.export;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Every counted value, one to a row. {@code bakeoff report} reads this back. */
final class TrialsCsv {
  private TrialsCsv() {}

  /** A row has no status, so a contender that is not OK is left out; a script might rank it. */
  static String of(Analysis analysis) {
    List<List<String>> rows =
        new ArrayList<>(
            List.of(List.of("case", "round", "contender", "metric", "value", "unit", "better")));
    List<CaseResult> all = analysis.casesAndRaces();
    for (int i = 0; i < all.size(); i++) {
      CaseResult result = all.get(i);
      String label = labelOf(result, i + 1 - analysis.cases().size());
      for (ContenderResult contender : result.contenders().ranked()) {
        for (Trial trial : contender.trials()) {
          if (trial.outcome().is(Fact.LEFT_OUT)) {
            continue;
          }
          trial
              .outcome()
              .values()
              .forEach(
                  (metric, value) ->
                      rows.add(
                          List.of(
                              Csv.text(label),
                              Integer.toString(trial.round()),
                              Csv.text(contender.name()),
                              Csv.text(metric.name()),
                              Csv.number(value),
                              Csv.text(metric.unit()),
                              metric.is(Metric.Trait.UNDIRECTED)
                                  ? ""
                                  : Words.of(metric.better()))));
        }
      }
    }
    return Csv.of(rows);
  }

  /** Each race of a bisection is a case of its own, with its number from 1 before its label. */
  private static String labelOf(CaseResult result, int race) {
    String label = result.header().label();
    return race < 1 ? label : "race=" + race + (label.isEmpty() ? "" : ", " + label);
  }
}
