package dev.bakeoff.site;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Commit;
import dev.bakeoff.site.PublishedCase.Figure;
import dev.bakeoff.site.PublishedCase.Ratio;
import dev.bakeoff.site.Track.Reading;
import dev.bakeoff.stats.Increments;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Move;
import dev.bakeoff.stats.Shift;
import dev.bakeoff.stats.Steps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One case's ratios between revisions, joined into levels: a baseline takes the level that its
 * commit has already. One that has none begins a new chain, at its own figure.
 */
final class Chain {
  /** So many of a baseline's latest contenders are searched for a new one's ancestor. */
  private static final int LOOK_BACK = 30;

  private final List<PublishedRun> runs;
  private final Ancestry history;
  private final Track track;
  private final boolean logs;
  private final List<Node> nodes = new ArrayList<>();
  private final Map<Commit, Node> byCommit = new HashMap<>();

  /** A point. Its level is relative to the start of its chain, which is its {@code root}. */
  private static final class Node {
    final int run;
    final Commit commit;
    final int place;
    final List<Node> contenders = new ArrayList<>(0);
    final List<Shift> ratios = new ArrayList<>(1);
    Node root = this;
    double level;
    double reach;
    double start = Double.NaN;
    int stroke = -1;
    @Nullable Node baseline;

    /** Its baseline, or its nearest ancestor that had the same baseline. */
    @Nullable Node parent;

    Node(int run, Commit commit, int place) {
      this.run = run;
      this.commit = commit;
      this.place = place;
    }

    Shift increment() {
      Shift own = Increments.pooled(ratios);
      Node older = requireNonNull(parent);
      return older == baseline ? own : Increments.between(Increments.pooled(older.ratios), own);
    }
  }

  Chain(Track track, List<PublishedRun> runs, Ancestry history) {
    this.track = track;
    this.runs = runs;
    this.history = history;
    logs = track.hasRatios();
    Map<String, Commit> named = new HashMap<>();
    // A baseline whose name has meant several commits, as HEAD~1 or main does, is no fixed point.
    Set<String> moving = new HashSet<>(Set.of("merge base"));
    for (Reading reading : track.readings) {
      Commit commit = runs.get(reading.run()).revisions().get(0);
      if (!named.computeIfAbsent(reading.point().name(), unused -> commit).equals(commit)) {
        moving.add(reading.point().name());
      }
    }
    track.readings.forEach(reading -> add(reading, !moving.contains(reading.point().name())));
  }

  private void add(Reading reading, boolean fixed) {
    List<Commit> commits = runs.get(reading.run()).revisions();
    List<PublishedCase.Point> points = reading.whole().points();
    // Of two revisions the older is the baseline, even if the user named it second.
    int base = commits.size() == 2 && isOlder(commits.get(1), commits.get(0)) ? 1 : 0;
    Node baseline = byCommit.get(commits.get(base));
    for (int i = 1; i < points.size(); i++) {
      Shift measured = ratioOf(points.get(0), points.get(i));
      if (measured == null) {
        continue;
      }
      Shift ratio = base == 0 ? measured : measured.times(-1);
      Commit commit = commits.get(i - base);
      Node known = byCommit.get(commit);
      if (baseline == null) {
        baseline = newNode(reading.run(), commits.get(base));
        if (known != null) {
          baseline.root = known.root;
          baseline.level = known.level - ratio.mean();
        }
      }
      Node node = newNode(reading.run(), commit);
      node.root = baseline.root;
      node.level = baseline.level + ratio.mean();
      node.reach = ratio.reach(0.05);
      link(node, baseline, ratio, fixed, reading.afterGap());
    }
    Figure figure = points.get(base).figure();
    if (baseline != null && figure != null && Double.isNaN(baseline.root.start)) {
      baseline.root.start = (logs ? Math.log(figure.mean()) : figure.mean()) - baseline.level;
    }
  }

  private boolean isOlder(Commit one, Commit other) {
    return !one.id().equals(other.id()) && history.isAncestor(one.id(), other.id()).orElse(false);
  }

  /** The working tree is another in every run, so nothing is ever chained to it. */
  private Node newNode(int run, Commit commit) {
    Node node = new Node(run, commit, nodes.size());
    nodes.add(node);
    if (!commit.edited()) {
      byCommit.putIfAbsent(commit, node);
    }
    return node;
  }

  private void link(Node node, Node baseline, Shift ratio, boolean fixed, boolean afterGap) {
    Node parent = baseline;
    List<Node> others = baseline.contenders;
    for (int i = others.size() - 1; i >= Math.max(0, others.size() - LOOK_BACK); i--) {
      Node other = others.get(i);
      if (!other.commit.edited() && other.commit.equals(node.commit)) {
        other.ratios.add(ratio);
        node.stroke = other.place;
        return;
      }
      if (parent == baseline
          && !other.commit.edited()
          && !other.commit.equals(baseline.commit)
          && history
              .isAncestor(other.commit.id(), node.commit.id())
              .orElse(fixed || other.run == node.run)) {
        parent = other;
      }
    }
    others.add(node);
    node.ratios.add(ratio);
    node.baseline = baseline;
    node.parent = parent;
    node.stroke = afterGap && parent != baseline ? -1 : parent.place;
  }

  private @Nullable Shift ratioOf(PublishedCase.Point baseline, PublishedCase.Point contender) {
    Figure old = baseline.figure();
    Figure figure = contender.figure();
    if (!logs && old != null && figure != null) {
      return Increments.between(shiftOf(old), shiftOf(figure));
    }
    Ratio ratio = contender.ratio();
    return ratio == null
        ? null
        : new Shift(ratio.log(), ratio.error(), Math.floor(ratio.freedom()), 0);
  }

  private Shift shiftOf(Figure figure) {
    return track.isExact()
        ? new Shift(figure.mean(), 0, 1, 0)
        : Increments.ofFigure(figure.mean(), figure.high() - figure.mean(), figure.rounds());
  }

  /**
   * A chain of identical builds has no figure of its own, and is drawn at the last that was seen.
   */
  List<Line.Point> points() {
    double[] starts =
        nodes.stream().mapToDouble(node -> node.start).filter(x -> !Double.isNaN(x)).toArray();
    double latest = starts.length == 0 ? Double.NaN : starts[0];
    List<Line.Point> points = new ArrayList<>();
    for (Node node : nodes) {
      node.root.start = Double.isNaN(node.root.start) ? latest : node.root.start;
      latest = node.root.start + node.level;
      Interval bounds = new Interval(valueOf(latest - node.reach), valueOf(latest + node.reach));
      points.add(
          new Line.Point(
              node.run,
              node.commit,
              valueOf(latest),
              node.reach == 0 ? null : bounds,
              node.stroke));
    }
    return Double.isNaN(latest) ? List.of() : points;
  }

  private double valueOf(double level) {
    return logs ? Math.exp(level) : level;
  }

  /** The tests of increments are exact, so they need less room below 5% than those of levels. */
  private Increments judgeOf(List<Shift> shifts, double alpha) {
    return new Increments(shifts, 2 * alpha, logs ? runs.get(runs.size() - 1).margin() : 0);
  }

  boolean wouldShowADoubling(double alpha) {
    List<Shift> shifts =
        nodes.stream().filter(node -> node.parent != null).map(Node::increment).toList();
    Increments increments = judgeOf(shifts, alpha);
    return shifts.stream()
        .map(each -> new Shift(Math.log(2), each.error(), each.freedom(), 0))
        .anyMatch(doubled -> increments.step(doubled).isPresent());
  }

  /** The moves by the places of the {@link #points}, which must have been asked for. */
  List<Move> moves(double alpha) {
    List<Node> linked = nodes.stream().filter(node -> node.parent != null).toList();
    List<Shift> shifts = linked.stream().map(Node::increment).toList();
    Increments increments = judgeOf(shifts, alpha);
    List<Move> moves = new ArrayList<>();
    Set<Node> stepped = new HashSet<>();
    Set<List<Commit>> pairs = new HashSet<>();
    for (int i = 0; i < linked.size(); i++) {
      Node node = linked.get(i);
      Node parent = requireNonNull(node.parent);
      double size = shifts.get(i).mean();
      Double reach = increments.step(shifts.get(i)).orElse(null);
      if (reach != null && stepped.add(node) && pairs.add(List.of(parent.commit, node.commit))) {
        // Of three revisions or more, the user may have named the newest first.
        moves.add(
            isOlder(node.commit, parent.commit)
                ? move(node, parent, parent, -size, reach, Move.Shape.STEP)
                : move(parent, node, node, size, reach, Move.Shape.STEP));
      }
    }
    if (!linked.isEmpty()) {
      moves.addAll(slowMoves(linked.get(linked.size() - 1), stepped, increments, alpha));
    }
    return moves.stream()
        .filter(move -> moves.stream().noneMatch(other -> repeats(move, other)))
        .sorted(Comparator.comparingInt(Move::at))
        .toList();
  }

  /** Whether a step only spans a narrower one again, as the first ratio to a new release does. */
  private boolean repeats(Move wide, Move narrow) {
    Commit from = nodes.get(wide.before()).commit;
    Commit to = nodes.get(wide.after()).commit;
    Commit start = nodes.get(narrow.before()).commit;
    Commit end = nodes.get(narrow.after()).commit;
    return Math.abs(wide.size() - narrow.size()) <= wide.reach() + narrow.reach()
        && (from.equals(start) || isOlder(from, start))
        && (to.equals(end) || isOlder(end, to))
        && !(from.equals(start) && to.equals(end));
  }

  /**
   * What no single increment shows, on the way to the newest point. Ratios to one baseline are
   * independent of each other, so they are judged as plain figures are. Other increments may add up
   * to a drift.
   */
  private List<Move> slowMoves(
      Node newest, Set<Node> stepped, Increments increments, double alpha) {
    List<Node> path = new ArrayList<>();
    for (Node node = newest; node.parent != null; node = node.parent) {
      path.add(node);
    }
    Collections.reverse(path);
    List<Node> fan = path.stream().filter(node -> node.baseline == newest.baseline).toList();
    List<Move> moves = new ArrayList<>();
    double[] levels =
        fan.stream().mapToDouble(node -> Increments.pooled(node.ratios).mean()).toArray();
    for (Move move : Steps.in(List.of(new Steps.Values(levels, logs, false)), alpha / 2).get(0)) {
      if (move.shape() != Move.Shape.LONE_STEP
          && Collections.disjoint(stepped, fan.subList(move.before() + 1, move.after() + 1))) {
        Node before = fan.get(move.before());
        Node after = fan.get(move.after());
        moves.add(move(before, fan.get(move.at()), after, move.size(), move.reach(), move.shape()));
      }
    }
    double[] calm =
        path.stream()
            .filter(node -> node.parent == node.baseline && !stepped.contains(node))
            .mapToDouble(node -> node.increment().mean())
            .toArray();
    Node first = requireNonNull(path.get(0).parent);
    double sum = Arrays.stream(calm).sum();
    increments
        .drift(calm)
        .ifPresent(reach -> moves.add(move(first, newest, newest, sum, reach, Move.Shape.DRIFT)));
    return moves;
  }

  private static Move move(
      Node before, Node at, Node after, double size, double reach, Move.Shape shape) {
    double was = before.root.start + before.level;
    return new Move(before.place, at.place, after.place, was, size, reach, shape);
  }
}
