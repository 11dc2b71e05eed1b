package dev.bakeoff.testing;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Builds runs of servers that stream, from given times. */
public final class Streams {
  public static final Metric FIRST_EVENT = Timing.FIRST_EVENT.mean();
  private static final Metric THROUGHPUT =
      new Metric("throughput", "1/s", Metric.Better.HIGHER, false)
          .with(Metric.Trait.LIMITED_BY_GENERATOR);

  private Streams() {}

  /**
   * A server's times in milliseconds.
   *
   * @param name in a grid, its settings, as in "a=1 b=2"
   * @param firstEvent NaN if it does not stream
   * @param swing the share by which its first event is early in one round and late in the next
   */
  public record Server(String name, double firstEvent, double end, double swing) {
    public Server(String name, double firstEvent, double end) {
      this(name, firstEvent, end, 0.001);
    }

    private Map<Metric, Double> times(int round) {
      double start = firstEvent / 1000 * Math.pow(1 + swing, round % 2 == 0 ? 1 : -1);
      return Double.isNaN(start)
          ? Map.of(Timing.LATENCY.mean(), end / 1000)
          : Map.of(Timing.LATENCY.mean(), end / 1000, FIRST_EVENT, start);
    }
  }

  public static Run of(Server... servers) {
    return of(Runs.of(THROUGHPUT), servers);
  }

  /** Six rounds on one connection, with a margin of 2%. */
  private static Run of(Runs runs, Server... servers) {
    for (Server server : servers) {
      double[] throughput = new double[6];
      Arrays.fill(throughput, 1000 / server.end);
      if (server.name.contains("=")) {
        runs.kind("load").combination(server.name, throughput);
      } else {
        runs.kind("load").contender(server.name, throughput);
      }
    }
    return Mixes.changing(
        runs.run(),
        trial ->
            trial.with(
                trial.outcome().withValues(servers[trial.contender()].times(trial.round()))));
  }

  /** The same servers in each of several cases. */
  public static Run inCases(int cases, Server... servers) {
    List<CaseRecord> records =
        IntStream.range(0, cases)
            .mapToObj(n -> of(Runs.of(THROUGHPUT).parameter("n", "" + n), servers).cases().get(0))
            .toList();
    Run first = of(servers);
    return new Run(
        first.study().with(records.stream().map(CaseRecord::header).toList()),
        first.provenance(),
        records);
  }

  /** As {@code --primary} leaves it. */
  public static Run choosing(String metric, Run run) {
    return run.mapped(each -> each.with(each.header().decidedBy(metric).asChosen()));
  }
}
