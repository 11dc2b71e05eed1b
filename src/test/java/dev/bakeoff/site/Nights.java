package dev.bakeoff.site;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Commit;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Suites;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Scripts a suite that runs every night of January 1970 and on, each time at a new commit. */
final class Nights {
  private final Random random = new Random(1);
  private final int benchmarks;
  private final ToDoubleBiFunction<Integer, Integer> seconds;

  /** {@code seconds} takes a benchmark and a night, both from 1, and gives NaN for a failure. */
  Nights(int benchmarks, ToDoubleBiFunction<Integer, Integer> seconds) {
    this.benchmarks = benchmarks;
    this.seconds = seconds;
  }

  /** It is "c07" and 37 zeros on the seventh night. Those of 99 nights differ. */
  static String commit(int night) {
    return ("c%02d".formatted(night) + "0".repeat(40)).substring(0, 40);
  }

  /** Runs that measure only their night's commit. */
  List<PublishedRun> alone(int nights) {
    return IntStream.rangeClosed(1, nights).mapToObj(night -> run(night, List.of(night))).toList();
  }

  /** Runs that compare their commit with the one before, under a gate of 10%. */
  List<PublishedRun> chained(int nights) {
    return IntStream.rangeClosed(1, nights)
        .mapToObj(night -> run(night, List.of(night - 1, night)))
        .toList();
  }

  private PublishedRun run(int night, List<Integer> measured) {
    boolean chained = measured.size() > 1;
    Suites suite = chained ? new Suites("HEAD~1", "HEAD") : new Suites("go");
    for (int i = 1; i <= benchmarks; i++) {
      int benchmark = i;
      suite.benchmark(
          "Parse/" + i,
          6,
          measured.stream()
              .map(each -> script(seconds.applyAsDouble(benchmark, each)))
              .toArray(Suites.Script[]::new));
    }
    Run run = suite.run(night);
    List<CaseRecord> cases =
        run.cases().stream().map(each -> chained ? ofRevisions(each, measured) : each).toList();
    Sources sources =
        new Sources(
            null,
            Map.of(),
            new Commit(commit(night), false),
            Map.of(commit(night), Commit.abbreviated(commit(night - 1))),
            true);
    Run whole =
        new Run(
            run.study()
                .with(cases.stream().map(CaseRecord::header).toList())
                .with(chained ? Gate.onPrimary(0.1, false, false) : Gate.NONE)
                .titled(chained ? "Each commit" : "Nightly"),
            new Provenance(
                (chained ? "commit" : "night") + night,
                Instant.ofEpochSecond(86_400L * (night - 1)),
                7,
                List.of(),
                Spec.NONE,
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                null,
                sources),
            cases);
    return PublishedRun.of(Analysis.of(whole), List.of("suite", "go", "./..."));
  }

  private Suites.Script script(double level) {
    return Double.isNaN(level)
        ? Suites.failing("it panicked")
        : round -> Suites.taking(level * (1 + 0.005 * random.nextGaussian()));
  }

  private static CaseRecord ofRevisions(CaseRecord record, List<Integer> measured) {
    List<ContenderHeader> revisions = new ArrayList<>();
    for (String name : record.header().names()) {
      String commit = commit(measured.get(revisions.size()));
      revisions.add(
          new ContenderHeader(name, "go", Map.of(), Map.of(ContenderHeader.COMMIT, commit)));
    }
    return new CaseRecord(
        new CaseHeader(record.header().parameters(), revisions, true, List.of()),
        record.trials(),
        record.ending());
  }

  /** The index, the feeds, the trends and the assets of a site with these runs. */
  static Map<String, String> pagesOf(List<PublishedRun> runs) {
    return SitePages.listings(
        "site",
        null,
        runs.stream().sorted(PublishedRun.BY_START.reversed()).toList(),
        new Ancestry(runs, Map.of()));
  }

  static String trendOf(List<PublishedRun> runs) {
    return "studies/" + runs.get(0).study() + ".html";
  }
}
