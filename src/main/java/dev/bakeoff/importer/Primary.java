package dev.bakeoff.importer;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.ContenderResults;
import java.util.List;

/** Has a case decided by one metric and no other. */
final class Primary {

  private Primary() {}

  /** A contender that lacks the metric is left out of the verdict, with a caveat. */
  static CaseRecord decide(CaseRecord record, String metric, boolean chosen) {
    CaseHeader asked = record.header();
    // The caveat about the whole case says that another metric stands in, which no longer holds.
    List<Caveat> caveats =
        asked.caveats().stream()
            .filter(
                caveat ->
                    !caveat.is(CaveatCode.THIN_PERCENTILE)
                        || caveat.contender() != null
                        || metric.equals("latency_mean"))
            .toList();
    CaseHeader header =
        new CaseHeader(
            asked.parameters(),
            asked.contenders(),
            asked.interleaved(),
            caveats,
            metric,
            chosen,
            asked.accepted(),
            asked.identical());
    for (ContenderResult contender :
        ContenderResults.of(header, record.trials(), metric).ranked()) {
      if (!contender.trials().isEmpty()
          && contender.trials().stream().noneMatch(trial -> trial.outcome().has(metric))) {
        header =
            header.with(
                CaveatCode.MISSING_METRIC.about(
                    contender.name(),
                    "It has no "
                        + metric
                        + ", so it gets no verdict. Measure that too, or choose another"
                        + " --primary."));
      }
    }
    return record.with(header);
  }
}
