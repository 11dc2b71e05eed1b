package dev.bakeoff.testing;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.HdrHistogram.Histogram;

/** Builds runs of servers that were sent several requests, from given latencies. */
public final class Mixes {
  private static final Metric THROUGHPUT =
      new Metric("throughput", "1/s", Metric.Better.HIGHER, false)
          .with(Metric.Trait.LIMITED_BY_GENERATOR);

  private Mixes() {}

  /** A request that always took this long when it was answered. An error has no latency. */
  public static RequestFigures request(String name, long answers, double millis, long errors) {
    Histogram nanos = new Histogram(3);
    nanos.recordValueWithCount(Math.round(millis * 1e6), answers);
    return new RequestFigures(name, answers + errors, errors, Latencies.of(nanos));
  }

  /** Servers of equal throughput, whose trials have the requests that {@code requests} gives. */
  public static Run of(
      int rounds, Function<Trial, List<RequestFigures>> requests, String... names) {
    double[] throughput = new double[rounds];
    Arrays.fill(throughput, 1000);
    Runs runs = Runs.of(THROUGHPUT).kind("load");
    Arrays.stream(names).forEach(name -> runs.contender(name, throughput));
    return changing(
        runs.run(),
        trial -> trial.with(trial.outcome().with(Fact.BY_REQUEST, requests.apply(trial))));
  }

  public static Run changing(Run run, Function<Trial, Trial> change) {
    CaseRecord record = run.cases().get(0);
    List<Trial> trials = record.trials().stream().map(change).toList();
    return new Run(
        run.study(),
        run.provenance(),
        List.of(new CaseRecord(record.header(), trials, record.ending())));
  }
}
