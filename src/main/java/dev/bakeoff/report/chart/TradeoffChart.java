package dev.bakeoff.report.chart;

import dev.bakeoff.io.CamelCase;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.SizeAndTime;
import dev.bakeoff.report.TradeoffListing;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Tradeoff;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Two metrics against each other: those of {@code --tradeoff}, or else a format's size and time.
 */
@CamelCase
final class TradeoffChart {
  private TradeoffChart() {}

  /** So many of the first rows are {@code unbeaten}, and so many of the next {@code tooNoisy}. */
  record Data(long unbeaten, long tooNoisy, String acrossUnit, List<String> axes) {}

  static Optional<Chart> of(CaseResult result, Display display) {
    return Tradeoff.of(result, display.tradeoff())
        .or(() -> sizeAgainstTime(result))
        .filter(tradeoff -> !tradeoff.points().isEmpty())
        .map(tradeoff -> chart(result, tradeoff));
  }

  private static Optional<Tradeoff> sizeAgainstTime(CaseResult result) {
    return result
        .contenders()
        .metric(Metric.Trait.PARETO_SIZE)
        .flatMap(size -> SizeAndTime.time(result).map(time -> Tradeoff.of(result, size, time)))
        // The verdict says all that two points would.
        .filter(tradeoff -> tradeoff.points().size() > 2);
  }

  /** The front comes first and the beaten last, since only so many points are drawn. */
  private static Chart chart(CaseResult result, Tradeoff tradeoff) {
    Metric across = tradeoff.first();
    Metric up = tradeoff.second();
    List<ContenderResult> frontFirst =
        tradeoff.points().stream()
            .sorted(
                Comparator.comparing((Tradeoff.Point point) -> point.beatenBy() != null)
                    .thenComparing(Tradeoff.Point::tooNoisy))
            .map(Tradeoff.Point::contender)
            .toList();
    return Charts.chart(
        Chart.Type.PARETO,
        across.name()
            + " against "
            + up.name()
            + ", with the Pareto front: nothing beats the ringed ones (★) on both."
            + TradeoffListing.noise(tradeoff).map(sentence -> " " + sentence).orElse(""),
        up,
        Charts.rows(result, frontFirst, contender -> point(contender, across, up)),
        new Data(
            tradeoff.points().stream().filter(Tradeoff.Point::onTheFront).count(),
            tradeoff.points().stream().filter(Tradeoff.Point::tooNoisy).count(),
            across.shownUnit(),
            List.of(Charts.heading(across), Charts.heading(up))));
  }

  /** The two means, then the ends of the first's interval, then those of the second's. */
  private static Optional<List<Double>> point(ContenderResult contender, Metric across, Metric up) {
    return Charts.meanWithBounds(contender, across)
        .flatMap(
            x ->
                Charts.meanWithBounds(contender, up)
                    .map(y -> List.of(x.get(0), y.get(0), x.get(1), x.get(2), y.get(1), y.get(2))));
  }
}
