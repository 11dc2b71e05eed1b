package dev.bakeoff.site;

import dev.bakeoff.site.Line.Point;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Move;
import dev.bakeoff.stats.Steps;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;

/**
 * One study's figures from run to run, and what changed in them.
 *
 * @param runs in the order of history
 * @param steps worst first; those that were undone, or may be a new machine's, come last
 * @param canTell whether any line has measurements enough to show a step
 */
record Trend(List<PublishedRun> runs, List<Line> lines, List<Step> steps, boolean canTell) {
  /** With fewer, a series of plain figures shows only a step that is vast beside its noise. */
  private static final int FEWEST_POINTS = 4;

  static Trend of(List<PublishedRun> oldestFirst, Ancestry history) {
    List<Track> tracks = Track.of(oldestFirst);
    double alpha = Steps.ALPHA / tracks.size();
    Iterator<List<Move>> plain =
        Steps.in(
                tracks.stream().filter(each -> !each.isChained()).map(Track::values).toList(),
                alpha)
            .iterator();
    Trend trend = new Trend(oldestFirst, new ArrayList<>(), new ArrayList<>(), false);
    boolean canTell = false;
    for (Track track : tracks) {
      if (track.isChained()) {
        Chain chain = new Chain(track, oldestFirst, history);
        List<Point> points = chain.points();
        if (!points.isEmpty()) {
          trend.add(track, points, chain.moves(alpha), history);
          canTell = canTell || chain.wouldShowADoubling(alpha);
        }
      } else {
        trend.add(track, track.points(oldestFirst), plain.next(), history);
        canTell |= track.readings.size() >= (track.isExact() ? 2 : FEWEST_POINTS);
      }
    }
    trend.steps.sort(
        Comparator.comparing((Step step) -> step.undone() || step.newMachine())
            .thenComparing(Comparator.comparingDouble(Step::worsening).reversed()));
    return new Trend(oldestFirst, trend.lines, trend.steps, canTell);
  }

  /** What to say if there are no steps, which names what may have hidden one. */
  String unchanged() {
    if (!canTell) {
      return "There are too few measurements yet to tell a change from noise.";
    }
    long machines =
        runs.stream()
            .filter(run -> run.revisions().isEmpty() && !run.machine().isEmpty())
            .map(PublishedRun::machine)
            .distinct()
            .count();
    boolean gaps =
        lines.stream()
            .filter(Line::chained)
            .anyMatch(line -> line.points().stream().filter(each -> each.from() < 0).count() > 1);
    return "Nothing changed beyond the noise from run to run"
        + (machines > 1 ? ", which includes the differences between " + machines + " machines" : "")
        + (gaps ? ". The chain of ratios has gaps, though, which may hide a change." : ".");
  }

  private void add(Track track, List<Point> points, List<Move> moves, Ancestry history) {
    Line line = track.line(points);
    lines.add(line);
    boolean logs = track.hasRatios();
    DoubleUnaryOperator unscale = logs ? Math::exp : value -> value;
    Set<Move> undoings = new HashSet<>();
    for (Move move : moves) {
      Point before = points.get(move.before());
      Point at = points.get(move.at());
      Point after = points.get(move.after());
      double was = unscale.applyAsDouble(move.was());
      boolean lone = move.shape() == Move.Shape.LONE_STEP;
      double now = unscale.applyAsDouble(move.was() + move.size());
      boolean better = (now < was) == line.metric().lowerIsBetter();
      // A run whose own rounds cannot tell it from the other level is no evidence on its own, and
      // a first run that is worse than the rest was probably cold.
      if (lone
          && ((move.at() == points.size() - 1 && mayBeAt(at, was))
              || (move.at() == 1 && (better || mayBeAt(before, now))))) {
        continue;
      }
      boolean newMachine = !line.chained() && changesMachine(points, move);
      Narrowing narrowing =
          newMachine
              ? Narrowing.none(
                  "The machine changed at the same time, which may be the whole cause.")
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
      if (undoings.contains(move)) {
        remarks.add(0, "It undoes the step before it.");
      }
      Optional<Move> undoing = undoingOf(move, moves, line);
      undoing.ifPresent(undoings::add);
      steps.add(
          new Step(
              line,
              at,
              before,
              after,
              was,
              now,
              logs,
              unscale.applyAsDouble(move.size()),
              move.reach() == 0
                  ? null
                  : new Interval(
                      unscale.applyAsDouble(move.size() - move.reach()),
                      unscale.applyAsDouble(move.size() + move.reach())),
              move.shape() == Move.Shape.DRIFT,
              undoing.isPresent(),
              newMachine,
              remarks,
              narrowing.command()));
    }
  }

  private static boolean mayBeAt(Point point, double level) {
    return point.bounds() != null && point.bounds().contains(level);
  }

  private boolean changesMachine(List<Point> points, Move move) {
    return points.subList(move.before(), move.after() + 1).stream()
            .map(point -> runs.get(point.run()).machine())
            .filter(machine -> !machine.isEmpty())
            .distinct()
            .count()
        > 1;
  }

  /** The next move on the way from this one, if it took the line back or nearly so. */
  private static Optional<Move> undoingOf(Move move, List<Move> moves, Line line) {
    return moves.stream()
        .filter(later -> later.at() > move.at() && leadsTo(move.at(), later.at(), line))
        .findFirst()
        .filter(
            next ->
                next.size() * move.size() < 0
                    && Math.abs(next.size() + move.size())
                        <= Math.hypot(next.reach(), move.reach()) + Math.abs(move.size()) / 10);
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
