package dev.bakeoff.site;

import dev.bakeoff.model.Commit;
import dev.bakeoff.model.Metric;
import dev.bakeoff.site.PublishedCase.Figure;
import dev.bakeoff.site.PublishedCase.Point;
import dev.bakeoff.site.PublishedCase.Primary;
import dev.bakeoff.site.PublishedCase.Ratio;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a study's entries one by one. A commit's id is a short name, such as "c3". */
final class Histories {
  static final Primary TIME = new Primary("time", "s", Metric.Better.LOWER, false);

  private final List<PublishedRun> runs = new ArrayList<>();
  private final Map<String, List<String>> parents = new HashMap<>();
  String machine = "one";
  String setup = "first";
  Primary metric = TIME;
  List<String> command = List.of("suite", "go", "./...");

  /** Says that each of these commits is the parent of the next. */
  Histories branch(String... commits) {
    for (int i = 1; i < commits.length; i++) {
      parents.put(commits[i], List.of(commits[i - 1]));
    }
    return this;
  }

  /** A run of plain figures, one for each case; NaN is a failure. */
  Histories plain(String commit, double... figures) {
    List<PublishedCase> cases = new ArrayList<>();
    for (double figure : figures) {
      cases.add(caseOf(cases.size(), List.of(point("prog", figure))));
    }
    return add(commit, List.of(), cases);
  }

  /** A run of one case at each of c0, c1 and so on, going on from the runs so far. */
  Histories series(double... figures) {
    for (double figure : figures) {
      plain("c" + runs.size(), figure);
    }
    return this;
  }

  /** A run of one case at these revisions, whose ratios have an error of 1%. */
  Histories revisions(String commits, double... figures) {
    List<Point> points = new ArrayList<>(List.of(point(commits.split(",", -1)[0], figures[0])));
    for (int i = 1; i < figures.length; i++) {
      Point point = point("new", figures[i]);
      double ratio = figures[i] / figures[0];
      Ratio log = ratio > 0 && Double.isFinite(ratio) ? new Ratio(Math.log(ratio), 0.01, 9) : null;
      points.add(new Point("new", setup, point.figure(), log, point.failure(), Map.of()));
    }
    return compared(commits, List.of(caseOf(0, points)));
  }

  /** A run of two revisions, with a ratio for each case. */
  Histories ratios(String commits, List<Ratio> ratios) {
    List<PublishedCase> cases = new ArrayList<>();
    for (Ratio ratio : ratios) {
      Point contender = new Point("new", setup, null, ratio, null, Map.of());
      cases.add(caseOf(cases.size(), List.of(point("old", 1), contender)));
    }
    return compared(commits, cases);
  }

  Histories compared(String commits, List<PublishedCase> cases) {
    List<Commit> revisions = Stream.of(commits.split(",", -1)).map(Commit::parse).toList();
    return add(revisions.get(revisions.size() - 1).text(), revisions, cases);
  }

  PublishedCase caseOf(int number, List<Point> points) {
    return new PublishedCase(Map.of("benchmark", "Parse/" + number), metric, points);
  }

  Point point(String name, double figure) {
    return Double.isNaN(figure)
        ? new Point(name, setup, null, null, "failed", Map.of())
        : new Point(name, setup, new Figure(figure, figure, figure, 10), null, null, Map.of());
  }

  Histories add(String commit, List<Commit> revisions, List<PublishedCase> cases) {
    Instant started = Instant.ofEpochSecond(runs.size());
    runs.add(
        new PublishedRun(
            "r" + runs.size(),
            started,
            "title",
            "study",
            "study",
            1,
            List.of(),
            metric.name(),
            commit,
            null,
            command,
            machine,
            0.01,
            revisions,
            Map.of(),
            cases));
    return this;
  }

  Trend trend() {
    Ancestry history = new Ancestry(runs, parents);
    return Trend.of(history.oldestFirst(runs), history);
  }
}
