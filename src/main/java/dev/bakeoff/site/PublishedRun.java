package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Commit;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.BisectionSentences;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.Titles;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a site's index, trends and feed need of a run.
 *
 * @param study the address of its trend
 * @param family a key that runs of the same study share
 * @param verdicts a line on its worst case and, if it has several, one that counts them
 * @param primary the study's metric, in place of which a case may have its own
 * @param commit as journals give it; of several revisions, the last
 * @param gate null if the run had none
 * @param command the words that {@code bakeoff bisect} takes after its range; empty if none do
 * @param machine the same for runs on the same sort of machine
 * @param revisions the commit of each case's first point, second point and so on; empty unless the
 *     run compares revisions
 * @param ancestors as in {@link Sources#ancestors}
 */
record PublishedRun(
    String id,
    Instant started,
    String title,
    String study,
    String family,
    long trials,
    List<String> verdicts,
    String primary,
    @OmitIfEmpty @Nullable String commit,
    @OmitIfEmpty @Nullable GateResult gate,
    @OmitIfEmpty List<String> command,
    String machine,
    double margin,
    @OmitIfEmpty List<Commit> revisions,
    @OmitIfEmpty Map<String, String> ancestors,
    List<PublishedCase> cases) {
  static final Comparator<PublishedRun> BY_START =
      Comparator.comparing(PublishedRun::started).thenComparing(PublishedRun::id);

  /** The family of every bisection. */
  private static final String BISECTIONS = "bisections";

  private static final int WIDEST_COMMAND = 100;
  private static final Pattern FILE_NAME = Pattern.compile("[\\w-]{1,64}");

  /**
   * What the run's gate decided.
   *
   * @param reason the sentence that follows "The gate tripped: " in a report
   * @param tripped the {@link PublishedCase#label}s of the cases that tripped it
   */
  record GateResult(
      RegressionGate.Decision decision, String reason, @OmitIfEmpty List<String> tripped) {
    static GateResult of(RegressionGate gate) {
      return new GateResult(
          gate.decision(),
          Text.printable(GateSentences.of(gate).reason()),
          gate.findings().stream()
              .filter(finding -> finding.ruling().trips())
              .map(finding -> Text.printable(finding.header().label()))
              .distinct()
              .toList());
    }
  }

  PublishedRun {
    requireFileNames(id, study, family);
  }

  /**
   * These become the names of files, and the site that they were read from may have been edited.
   */
  static void requireFileNames(String... names) {
    if (!Stream.of(names).allMatch(FILE_NAME.asMatchPredicate())) {
      throw new BadInput("a run's id is damaged");
    }
  }

  static PublishedRun of(Analysis analysis) {
    return of(analysis, List.of());
  }

  static PublishedRun of(Analysis analysis, List<String> command) {
    Run run = analysis.run();
    String id = run.provenance().id();
    String family = run.bisection() == null ? key(Likeness.studyOf(run)) : BISECTIONS;
    List<Commit> revisions = revisionsOf(run);
    return new PublishedRun(
        FILE_NAME.matcher(id).matches() ? id : uuid(id),
        run.provenance().started(),
        // Names such as "HEAD~1 or HEAD" would not tell one study from another.
        run.study().title() == null && !revisions.isEmpty() && !command.isEmpty()
            ? "Revisions of " + Text.cut(Text.printable(Shell.join(command)), WIDEST_COMMAND)
            : Titles.of(run),
        family,
        family,
        run.casesAndRaces().stream().mapToLong(record -> record.trials().size()).sum(),
        verdictsOf(analysis),
        run.study().primary(),
        revisions.isEmpty()
            ? run.provenance().sources().commitText()
            : revisions.get(revisions.size() - 1).text(),
        analysis.gate() == null ? null : GateResult.of(analysis.gate()),
        command,
        machineOf(run),
        run.study().margin(),
        revisions,
        run.provenance().sources().ancestors(),
        analysis.cases().stream().flatMap(result -> PublishedCase.of(result, run)).toList());
  }

  private static String machineOf(Run run) {
    Map<String, String> facts = run.provenance().machine();
    return uuid(Stream.of("architecture", "cpu", "cores").map(facts::get).toList().toString())
        .substring(0, 8);
  }

  /**
   * A journal calls the working tree edited even if it was not, which the run's own commit tells.
   */
  private static List<Commit> revisionsOf(Run run) {
    Commit own = run.provenance().sources().commit();
    return run.study().cases().stream()
        .limit(1)
        .filter(CaseHeader::comparesRevisions)
        .flatMap(header -> header.contenders().stream())
        .map(each -> Commit.parse(each.settings().getOrDefault(ContenderHeader.COMMIT, "")))
        .map(each -> each.edited() && own != null && own.id().equals(each.id()) ? own : each)
        .toList();
  }

  /** A bisection looks back at a study, and must not pass for its latest run. */
  boolean hasTrend() {
    return !family.equals(BISECTIONS);
  }

  /** Every commit that it measured. */
  List<Commit> commits() {
    return revisions.isEmpty() && commit != null ? List.of(Commit.parse(commit)) : revisions;
  }

  /** The commit that the point in this place of each case measured; null if that is not known. */
  @Nullable Commit commitOf(int point) {
    if (!revisions.isEmpty()) {
      return revisions.get(point);
    }
    return commit == null ? null : Commit.parse(commit);
  }

  /** A case that tripped the gate is worse than any that did not. */
  private static List<String> verdictsOf(Analysis analysis) {
    if (analysis.bisection() != null) {
      return List.of(new BisectionSentences(analysis).inOneLine());
    }
    Overview overview = Overview.of(analysis);
    List<String> tripped =
        analysis.gate() == null ? List.of() : GateResult.of(analysis.gate()).tripped;
    Stream<String> worst =
        overview.worstFirst().stream()
            .sorted(Comparator.comparing(each -> !tripped.contains(each.header().label())))
            .limit(1)
            .map(PublishedRun::verdictOf);
    return Stream.concat(
            worst,
            analysis.cases().size() > 1 ? Stream.of(OverviewListing.counts(overview)) : Stream.of())
        .toList();
  }

  private static String verdictOf(CaseResult result) {
    String label = CaseLabels.text(result);
    String flaws =
        Stream.concat(
                result.contenders().all().stream()
                    .filter(contender -> !contender.ranked())
                    .map(contender -> contender.name() + " " + Sentences.status(contender)),
                result.caveats().stream().map(Caveat::code).distinct())
            .collect(joining(", "));
    return Text.printable(
        (label.isEmpty() ? "" : label + ": ")
            + Sentences.verdict(result)
            + (flaws.isEmpty() ? "" : " (" + flaws + ")"));
  }

  PublishedRun inStudy(String address) {
    return new PublishedRun(
        id, started, title, address, family, trials, verdicts, primary, commit, gate, command,
        machine, margin, revisions, ancestors, cases);
  }

  static String key(String name) {
    return uuid(name).substring(0, 13);
  }

  static String uuid(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
