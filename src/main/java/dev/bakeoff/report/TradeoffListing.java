package dev.bakeoff.report;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Tradeoff;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A case's {@link Tradeoff} as a table. */
public final class TradeoffListing {
  private TradeoffListing() {}

  /** Empty unless a trade-off was asked for, and the case has its metrics. */
  public static Optional<Listing> of(CaseResult result, Display display) {
    return Tradeoff.of(result, display.tradeoff())
        .map(tradeoff -> listing(tradeoff, display, new Nicknames(result.header())));
  }

  private static Listing listing(Tradeoff tradeoff, Display display, Nicknames names) {
    List<Tradeoff.Point> points = tradeoff.points();
    Function<Metric, Column> figures =
        metric ->
            Column.of(
                metric.name(),
                Role.FIGURE,
                points,
                point -> Cells.figure(point.contender(), metric, display));
    return new Listing(
        "Trade-off of " + tradeoff.first().name() + " and " + tradeoff.second().name(),
        Table.of(
            Column.of(
                "contender",
                Role.NAME,
                points,
                point -> new Cell.Name(names.in(point.contender().name()))),
            figures.apply(tradeoff.first()),
            figures.apply(tradeoff.second()),
            Column.of("trade-off", Role.VERDICT, points, TradeoffListing::verdict),
            Column.of(
                "beaten by",
                Role.NAME,
                points,
                point -> new Cell.Name(names.in(requireNonNullElse(point.beatenBy(), ""))))),
        Stream.concat(
                names(tradeoff, Tradeoff.Point::onTheFront)
                    .map(front -> "Nothing surely beats these on both: " + front + ".")
                    .stream(),
                noise(tradeoff).stream())
            .toList());
  }

  private static Cell verdict(Tradeoff.Point point) {
    if (point.onTheFront()) {
      return new Cell.Verdict("★ unbeaten", Standing.UNBEATEN);
    }
    return point.tooNoisy() ? new Cell.Verdict("too noisy", Standing.UNDECIDED) : Cell.Verdict.NONE;
  }

  /** Names the contenders that only noise keeps from being beaten, if there are any. */
  public static Optional<String> noise(Tradeoff tradeoff) {
    return names(tradeoff, Tradeoff.Point::tooNoisy)
        .map(
            names ->
                "Too noisy to tell whether these are beaten: "
                    + names
                    + ". Run more rounds, or on a quieter machine.");
  }

  private static Optional<String> names(Tradeoff tradeoff, Predicate<Tradeoff.Point> wanted) {
    Map<String, String> shortened =
        ShortNames.byName(
            tradeoff.points().stream().map(point -> point.contender().name()).toList(), 32);
    List<String> names =
        tradeoff.points().stream()
            .filter(wanted)
            .map(point -> shortened.get(point.contender().name()))
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(String.join(", ", Words.firstFew(names, 12)));
  }
}
