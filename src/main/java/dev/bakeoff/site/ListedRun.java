package dev.bakeoff.site;

import dev.bakeoff.model.Commit;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run's entry in the index, the feed and its trend.
 *
 * @param gate the gate's decision as a word; null if the run had none
 * @param reason why the gate decided so
 * @param lines the worst news first
 */
record ListedRun(
    String id,
    String uuid,
    String title,
    Instant started,
    String date,
    @Nullable String commit,
    @Nullable String gate,
    boolean tripped,
    @Nullable String reason,
    List<String> lines) {
  private static final int MOST_LINES = 2;

  /** {@code steps} are those that begin at this run, the worst first. */
  static ListedRun of(PublishedRun run, List<ListedStep> steps) {
    PublishedRun.GateResult gate = run.gate();
    List<String> lines = new ArrayList<>();
    boolean tripped = false;
    if (gate != null && gate.decision() == RegressionGate.Decision.TRIPPED) {
      tripped = true;
      lines.add(gate.reason());
    } else if (!steps.isEmpty() && run.revisions().isEmpty()) {
      // Without revisions, a run cannot know which case got worse. Only its trend does.
      lines.add(
          steps.get(0).name()
              + ": "
              + steps.get(0).change()
              + " than in earlier runs"
              + (steps.size() > 1 ? ", and " + Words.count(steps.size() - 1, "more step") : "")
              + ".");
    }
    lines.addAll(run.verdicts());
    return new ListedRun(
        run.id(),
        PublishedRun.uuid(run.id()),
        run.title(),
        run.started(),
        Dates.utc(run.started()),
        commitOf(run),
        gate == null ? null : Words.of(gate.decision()),
        tripped,
        gate == null ? null : gate.reason(),
        lines.subList(0, Math.min(MOST_LINES, lines.size())));
  }

  /** Of several revisions, the last is the one that the run is about. */
  static @Nullable String commitOf(PublishedRun run) {
    Commit commit = run.commitOf(Math.max(0, run.revisions().size() - 1));
    return commit == null ? null : brief(commit);
  }

  /** A commit as all the site's pages name it. */
  static String brief(Commit commit) {
    return new Commit(Commit.abbreviated(commit.id()), commit.edited()).text();
  }
}
