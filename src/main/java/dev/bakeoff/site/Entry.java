package dev.bakeoff.site;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The file beside a run's journal that spares later publishes from reading the journal. One that is
 * missing, damaged or of another format is made again.
 *
 * @param page that of the run's page; null if it has none that could be mended
 * @param partial whether it is a pool that lacks some of its shards
 * @param marks a digest of each shard's first trial of each case. Pools that have a shard in common
 *     have a mark in common, whichever release pooled them
 */
record Entry(
    int format,
    SiteFiles.@Nullable Checksum page,
    boolean partial,
    @OmitIfEmpty List<String> marks,
    PublishedRun run) {
  /** Raise this when an entry gains a field, or when runs' pages need other assets. */
  static final int FORMAT = 1;

  /** Of two copies of a run, the site keeps the fuller. */
  static final Comparator<Entry> FULLNESS =
      Comparator.comparing((Entry entry) -> !entry.partial)
          .thenComparingLong(entry -> entry.run.trials())
          .thenComparing(entry -> entry.run.gate() != null);

  /** The entry of a run that has no page yet. */
  static Entry of(Site.Addition addition) {
    Run run = addition.analysis().run();
    return new Entry(
        FORMAT,
        null,
        run.study().cases().stream()
            .flatMap(header -> header.caveats().stream())
            .anyMatch(caveat -> caveat.is(CaveatCode.MISSING_SHARDS)),
        marksOf(run),
        PublishedRun.of(addition.analysis(), addition.command()));
  }

  private static List<String> marksOf(Run run) {
    List<String> marks = new ArrayList<>();
    for (CaseRecord record : run.cases()) {
      Set<Integer> shards = new HashSet<>();
      for (Trial trial : record.trials()) {
        if (trial.outcome().ok() && shards.add(trial.outcome().get(Fact.SHARD).orElse(0))) {
          TreeMap<String, Double> values = new TreeMap<>();
          trial.outcome().values().forEach((metric, value) -> values.put(metric.name(), value));
          marks.add(Hashes.sha256(record.header().label() + values).substring(0, 12));
        }
      }
    }
    return marks;
  }

  Entry with(SiteFiles.Checksum ofPage, PublishedRun placed) {
    return new Entry(format, ofPage, partial, marks, placed);
  }

  /** Whether this is a partial pool, and the other is a fuller pool of the same shards. */
  boolean isReplacedBy(Entry other) {
    return partial
        && FULLNESS.compare(other, this) > 0
        && other.run.family().equals(run.family())
        && other.run.commits().equals(run.commits())
        && !Collections.disjoint(new HashSet<>(marks), other.marks);
  }
}
