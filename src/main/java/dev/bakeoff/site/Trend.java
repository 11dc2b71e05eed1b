package dev.bakeoff.site;

import java.util.List;

/** One study's figures from run to run. */
record Trend(List<PublishedRun> runs, List<Line> lines, List<Step> steps) {
  static Trend of(List<PublishedRun> oldestFirst, History history) {
    return new Trend(oldestFirst, List.of(), List.of());
  }

  boolean canTell() {
    return !lines.isEmpty();
  }
}
