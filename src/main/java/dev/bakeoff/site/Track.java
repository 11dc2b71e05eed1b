package dev.bakeoff.site;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.site.PublishedCase.Figure;
import dev.bakeoff.site.PublishedCase.Primary;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.stats.Steps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** What the runs hold for one {@link Line}, before any of it is judged. */
final class Track {
  /** Under revisions, the points of a case all belong to one line, which has no contender. */
  private record Key(Map<String, String> parameters, @Nullable String contender) {}

  /**
   * One run's part of a track.
   *
   * @param contender its place in the case
   * @param afterGap whether the run before it failed, or had another setup
   */
  record Reading(int run, PublishedCase whole, int contender, boolean afterGap) {
    PublishedCase.Point point() {
      return whole.points().get(contender);
    }
  }

  final List<Reading> readings = new ArrayList<>();
  private final List<Integer> failed = new ArrayList<>();
  private final Key key;
  private @Nullable Primary metric;
  private String setup = "";
  private int number;
  private boolean broken;
  private boolean positive = true;

  private Track(Key key) {
    this.key = key;
  }

  static List<Track> of(List<PublishedRun> runs) {
    Map<Key, List<Track>> byKey = new LinkedHashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      boolean chained = !runs.get(run).revisions().isEmpty();
      for (PublishedCase each : runs.get(run).cases()) {
        for (int i = 0; i < (chained ? 1 : each.points().size()); i++) {
          Key key = new Key(each.parameters(), chained ? null : each.points().get(i).name());
          List<Track> tracks = byKey.computeIfAbsent(key, unused -> new ArrayList<>());
          continuing(tracks, key, each.points().get(i).setup(), each.metric()).add(run, each, i);
        }
      }
    }
    List<Track> all = new ArrayList<>();
    for (List<Track> tracks : byKey.values()) {
      tracks.removeIf(track -> track.readings.isEmpty() || track.metric == null);
      for (int i = 0; i < tracks.size(); i++) {
        tracks.get(i).number = tracks.size() == 1 ? 0 : i + 1;
      }
      all.addAll(tracks);
    }
    return all;
  }

  private static Track continuing(
      List<Track> tracks, Key key, String setup, @Nullable Primary metric) {
    Track found = null;
    for (int i = tracks.size() - 1; i >= 0; i--) {
      Track track = tracks.get(i);
      if (found == null
          && Likeness.isSameSetup(track.setup, setup)
          && (metric == null || track.metric == null || track.metric.measuresAs(metric))) {
        found = track;
      } else {
        track.broken = true;
      }
    }
    if (found == null) {
      found = new Track(key);
      tracks.add(found);
    }
    found.setup = setup.isEmpty() ? found.setup : setup;
    found.metric = metric == null ? found.metric : metric;
    return found;
  }

  private void add(int run, PublishedCase whole, int contender) {
    boolean measured = false;
    boolean failure = false;
    for (PublishedCase.Point point :
        isChained() ? whole.points() : whole.points().subList(contender, contender + 1)) {
      measured |= point.figure() != null || point.ratio() != null;
      failure |= point.failure() != null;
      positive &= point.figure() == null || point.figure().mean() > 0;
    }
    if (measured) {
      readings.add(new Reading(run, whole, contender, broken));
    }
    if (failure) {
      failed.add(run);
    }
    broken = failure || (broken && !measured);
  }

  Reading in(int run) {
    return readings.stream().filter(each -> each.run == run).findFirst().orElseThrow();
  }

  boolean isChained() {
    return key.contender == null;
  }

  boolean isExact() {
    return requireNonNull(metric).exact();
  }

  /** Changes are ratios, unless a figure is zero or negative. */
  boolean hasRatios() {
    return positive;
  }

  /** The figures of a track that is not chained. */
  Steps.Values values() {
    boolean logs = hasRatios();
    DoubleStream means =
        readings.stream().mapToDouble(each -> requireNonNull(each.point().figure()).mean());
    return new Steps.Values((logs ? means.map(Math::log) : means).toArray(), logs, isExact());
  }

  /** The points of a track that is not chained. */
  List<Line.Point> points(List<PublishedRun> runs) {
    List<Line.Point> points = new ArrayList<>();
    for (Reading each : readings) {
      Figure figure = requireNonNull(each.point().figure());
      points.add(
          new Line.Point(
              each.run,
              runs.get(each.run).commitOf(each.contender),
              figure.mean(),
              figure.low() == figure.high() ? null : new Interval(figure.low(), figure.high()),
              each.afterGap ? -1 : points.size() - 1));
    }
    return points;
  }

  Line line(List<Line.Point> points) {
    return new Line(
        readings.get(0).whole.label(),
        key.contender == null ? "" : key.contender,
        number,
        requireNonNull(metric).asMetric(),
        isChained(),
        points,
        failed);
  }
}
