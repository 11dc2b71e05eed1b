package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Commit;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.Titles;
import dev.bakeoff.report.chart.Charts;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a site's index, trends and feed need of a run, so that its journal is read only once. The
 * components are the fields of a run in the {@link Manifest}.
 *
 * @param study a key that runs of the same study share
 * @param points by case and contender: the primary metric's mean, low and high
 * @param family like {@code study}, but the same in any order of the contenders; null in an entry
 *     of an earlier release
 * @param setups for each point, its {@link Likeness#setupOf}
 * @param leftOut how many points there were beyond those that are kept
 * @param contenders in a suite, the names that end the keys of its points, after each benchmark's
 * @param gate null if the run had none
 * @param command the words that {@code bakeoff bisect} takes after its range; empty if none do
 * @param machine the same for runs on the same sort of machine
 * @param revisions the commit of each case's first point, second point and so on; empty unless the
 *     run compares revisions
 */
record PublishedRun(
    String id,
    Instant started,
    String title,
    String study,
    long trials,
    List<String> verdicts,
    String metric,
    String unit,
    Map<String, List<Double>> points,
    @OmitIfEmpty @Nullable String family,
    @OmitIfEmpty Map<String, String> setups,
    @OmitIfEmpty @Nullable String commit,
    @OmitIfEmpty @Nullable Integer leftOut,
    @OmitIfEmpty List<String> contenders,
    @OmitIfEmpty @Nullable GateResult gate,
    @OmitIfEmpty List<String> command,
    @OmitIfEmpty @Nullable String machine,
    @OmitIfEmpty @Nullable Double margin,
    @OmitIfEmpty List<Commit> revisions,
    @OmitIfEmpty Map<String, String> ancestors,
    @OmitIfEmpty List<PublishedCase> cases) {
  static final Comparator<PublishedRun> BY_START =
      Comparator.comparing(PublishedRun::started).thenComparing(PublishedRun::id);

  private static final int MOST_VERDICTS = 12;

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
    // Both become file names, and a manifest may have been edited.
    if (!(id + study).matches("[\\w-]+")) {
      throw new BadInput("a run's id is damaged");
    }
  }

  static PublishedRun of(Analysis analysis) {
    return of(analysis, List.of());
  }

  static PublishedRun of(Analysis analysis, List<String> command) {
    Run run = analysis.run();
    Map<String, List<Double>> points = new LinkedHashMap<>();

    Map<String, String> setups = new LinkedHashMap<>();
    int leftOut = 0;
    Metric primary =
        analysis.cases().stream()
            .filter(result -> !result.order().isEmpty())
            .map(CaseResult::primary)
            .findFirst()
            .orElse(Metric.count(run.study().primary()));
    for (CaseResult result : analysis.cases()) {
      String label = labelOf(result);
      // By name, so that a run with its contenders in another order keeps the same ones.
      for (ContenderResult contender :
          result.order().stream().sorted(Comparator.comparing(ContenderResult::name)).toList()) {
        Optional<List<Double>> point =
            Charts.meanWithBounds(contender, primary)
                .filter(unused -> analysis.isSuite() || points.size() < Charts.MOST_LINES);
        if (point.isPresent()) {
          points.put(Text.printable(label + contender.name()), point.get());
          setups.put(
              Text.printable(label + contender.name()), Likeness.setupOf(run, contender.header()));
        } else {
          leftOut++;
        }
      }
    }
    // Earlier releases named a trend's page in this way, and its address is to stay.
    String study =
        run.study().kind()
            + "\n"
            + primary.name()
            + "\n"
            + requireNonNullElse(
                run.study().title(),
                run.study().cases().stream()
                    .limit(1)
                    .map(header -> header.names().toString())
                    .collect(joining()));
    String id = run.provenance().id();
    return new PublishedRun(
        id.matches("[\\w-]{1,64}") ? id : uuid(id),
        run.provenance().started(),
        Titles.of(run.study()),
        uuid(study).substring(0, 13),
        run.cases().stream().mapToLong(record -> record.trials().size()).sum(),
        verdictsOf(analysis),
        primary.name(),
        primary.shownUnit(),
        points,
        uuid(Likeness.studyOf(run)).substring(0, 13),
        setups,
        commitOf(run),
        leftOut == 0 ? null : leftOut,
        run.study().cases().stream()
            .filter(unused -> analysis.isSuite())
            .flatMap(header -> header.names().stream())
            .map(Text::printable)
            .distinct()
            .toList(),
        analysis.gate() == null ? null : GateResult.of(analysis.gate()),
        command,
        machineOf(run),
        run.study().margin(),
        revisionsOf(run),
        run.provenance().sources().ancestors(),
        analysis.cases().stream().map(result -> PublishedCase.of(result, run)).toList());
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

  private static String labelOf(CaseResult result) {
    return result.header().label().isEmpty() ? "" : result.header().label() + ": ";
  }

  /** Only the first few are listed, so a suite's are those of its worst cases. */
  private static List<String> verdictsOf(Analysis analysis) {
    List<CaseResult> cases =
        analysis.isSuite() ? Overview.of(analysis).worstFirst() : analysis.cases();
    List<String> verdicts = new ArrayList<>();
    for (CaseResult result : cases.subList(0, Math.min(MOST_VERDICTS, cases.size()))) {
      String flaws =
          Stream.concat(
                  result.contenders().all().stream()
                      .filter(contender -> !contender.ranked())
                      .map(contender -> contender.name() + " " + Sentences.status(contender)),
                  result.caveats().stream().map(Caveat::code).distinct())
              .collect(joining(", "));
      verdicts.add(
          Text.printable(
              labelOf(result)
                  + Sentences.verdict(result)
                  + (flaws.isEmpty() ? "" : " (" + flaws + ")")));
    }
    if (cases.size() > MOST_VERDICTS) {
      verdicts.add("And " + (cases.size() - MOST_VERDICTS) + " more cases.");
    }
    return verdicts;
  }

  /** In a suite, the benchmark that a point is of; otherwise empty. */
  String benchmarkOf(String point) {
    return contenders.stream()
        .filter(name -> point.endsWith(": " + name))
        .max(Comparator.comparingInt(String::length))
        .map(name -> point.substring(0, point.length() - (": " + name).length()))
        .orElse("");
  }

  /** Of several revisions, the last is the one that the run is about. */
  private static @Nullable String commitOf(Run run) {
    List<ContenderHeader> contenders =
        run.study().cases().isEmpty() ? List.of() : run.study().cases().get(0).contenders();
    return contenders.stream()
        .map(contender -> contender.settings().get(ContenderHeader.COMMIT))
        .filter(Objects::nonNull)
        .reduce((earlier, later) -> later)
        .orElse(run.provenance().sources().commitText());
  }

  @Nullable String shortCommit() {
    return commit == null ? null : commit.replaceFirst("^(\\p{XDigit}{8})\\p{XDigit}+", "$1");
  }

  /** Whether an earlier release wrote this entry. */
  boolean isOutdated() {
    return family == null || setups.values().stream().anyMatch(Likeness::isOutdated);
  }

  PublishedRun inStudy(String key) {
    return new PublishedRun(
        id,
        started,
        title,
        key,
        trials,
        verdicts,
        metric,
        unit,
        points,
        family,
        setups,
        commit,
        leftOut,
        contenders,
        gate,
        command,
        machine,
        margin,
        revisions,
        ancestors,
        cases);
  }

  static String uuid(String name) {
    return UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
  }
}
