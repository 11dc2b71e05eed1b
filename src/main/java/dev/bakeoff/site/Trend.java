package dev.bakeoff.site;

import dev.bakeoff.site.Line.Point;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Move;
import dev.bakeoff.stats.Steps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * One study's figures from run to run, and what changed in them.
 *
 * @param runs in the order of history
 * @param steps worst first; those that were undone, or may be a new machine's, come last
 */
record Trend(List<PublishedRun> runs, List<Line> lines, List<Step> steps) {
  /** With fewer, a series of plain figures shows only a step that is vast beside its noise. */
  private static final int FEWEST_POINTS = 4;

  static Trend of(List<PublishedRun> oldestFirst, History history) {
    List<Track> tracks = Track.of(oldestFirst);
    double alpha = Steps.ALPHA / tracks.size();
    Iterator<List<Move>> plain =
        Steps.in(
                tracks.stream().filter(each -> !each.isChained()).map(Track::values).toList(),
                alpha)
            .iterator();
    Trend trend = new Trend(oldestFirst, new ArrayList<>(), new ArrayList<>());
    for (Track track : tracks) {
      if (track.isChained()) {
        Chain chain = new Chain(track, oldestFirst, history);
        List<Point> points = chain.points();
        if (!points.isEmpty()) {
          trend.add(track, points, chain.moves(alpha), history);
        }
      } else {
        trend.add(track, track.points(oldestFirst), plain.next(), history);
      }
    }
    trend.steps.sort(
        Comparator.comparing((Step step) -> step.undone() || step.newMachine())
            .thenComparing(Comparator.comparingDouble(Step::worsening).reversed()));
    return trend;
  }

  /** Whether any line is long enough for a step to be found in it. */
  boolean canTell() {
    return lines.stream()
        .anyMatch(
            line ->
                line.points().size()
                    >= (line.chained() || line.metric().exact() ? 2 : FEWEST_POINTS));
  }

  private void add(Track track, List<Point> points, List<Move> moves, History history) {
    Line line = track.line(points);
    lines.add(line);
    boolean logs = track.hasRatios();
    DoubleUnaryOperator unscale = logs ? Math::exp : value -> value;
    for (Move move : moves) {
      Point before = points.get(move.before());
      Point at = points.get(move.at());
      Point after = points.get(move.after());
      double was = unscale.applyAsDouble(move.was());
      boolean lone = move.shape() == Move.Shape.LONE_STEP;
      // A run whose own rounds cannot tell it from the old level is no evidence on its own.
      if (lone
          && move.at() == points.size() - 1
          && at.bounds() != null
          && at.bounds().contains(was)) {
        continue;
      }
      boolean newMachine = !line.chained() && changesMachine(points, move);
      Narrowing narrowing =
          newMachine
              ? Narrowing.none(
                  "The machine changed at the same time, so this need be no commit's doing.")
              : Narrowing.of(
                  before.commit(),
                  after.commit(),
                  runs.get(after.run()),
                  track.in(after.run()),
                  history);
      List<String> remarks = new ArrayList<>(narrowing.remarks());
      if (lone) {
        remarks.add(0, "It rests on a single run, which may have been disturbed.");
      }
      steps.add(
          new Step(
              line,
              at,
              before,
              after,
              was,
              unscale.applyAsDouble(move.was() + move.size()),
              logs,
              unscale.applyAsDouble(move.size()),
              move.reach() == 0
                  ? null
                  : new Interval(
                      unscale.applyAsDouble(move.size() - move.reach()),
                      unscale.applyAsDouble(move.size() + move.reach())),
              move.shape() == Move.Shape.DRIFT,
              isUndone(move, moves, line),
              newMachine,
              remarks,
              narrowing.command()));
    }
  }

  private boolean changesMachine(List<Point> points, Move move) {
    return points.subList(move.before(), move.after() + 1).stream()
            .map(point -> runs.get(point.run()).machine())
            .filter(machine -> !machine.isEmpty())
            .distinct()
            .count()
        > 1;
  }

  /** Whether the next move on the way from this one took the line back, or nearly so. */
  private static boolean isUndone(Move move, List<Move> moves, Line line) {
    return moves.stream()
        .filter(later -> later.at() > move.at() && leadsTo(move.at(), later.at(), line))
        .findFirst()
        .filter(
            next ->
                next.size() * move.size() < 0
                    && Math.abs(next.size() + move.size())
                        <= Math.hypot(next.reach(), move.reach()) + Math.abs(move.size()) / 10)
        .isPresent();
  }

  /** In a chain, a later point may be on another branch. */
  private static boolean leadsTo(int earlier, int later, Line line) {
    int place = later;
    while (line.chained() && place > earlier) {
      place = line.points().get(place).from();
    }
    return !line.chained() || place == earlier;
  }
}
