package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Gate.Outcome;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Creep;
import dev.bakeoff.stats.bisection.Culprit;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.stats.bisection.Span;
import dev.bakeoff.stats.bisection.Task;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A bisection's answer in words. */
public final class BisectionSentences {
  private static final int MOST_NAMED = 10;
  private static final int MOST_LISTED_UNFINISHED = 4;

  private final Analysis analysis;
  private final Bisection bisection;

  /** The run must be a bisection. */
  public BisectionSentences(Analysis analysis) {
    this.analysis = analysis;
    bisection = requireNonNull(analysis.bisection());
  }

  /** The whole answer in one line, for a list of runs. It adds the range if the title lacks it. */
  public String inOneLine() {
    Stream<Block.Gate> parts =
        Stream.of(
                withoutCulprit().stream(),
                bisection.culprits().stream().map(this::of),
                creep().stream())
            .flatMap(each -> each);
    return Text.printable(
        (analysis.run().study().title() == null
                ? ""
                : "Bisected " + bisection.range().name() + ". ")
            + parts.map(Block.Gate::headline).collect(joining(" ")));
  }

  /** The answer, unless the culprits and the creep are all of it. */
  public Optional<Block.Gate> withoutCulprit() {
    return switch (bisection.answer()) {
      case STEPS, CREEP -> Optional.empty();
      case NO_CHANGE -> Optional.of(noChange());
      case ENDS_BROKEN ->
          Optional.of(
              new Block.Gate(
                  Outcome.UNDECIDED,
                  "Could not tell: there is no figure to compare, since an end of the range is"
                      + " broken.",
                  analysis.cases().stream()
                      .limit(1)
                      .map(result -> RaceListing.failures(RaceResult.of(result)))
                      .toList()));
      case CANNOT_TELL ->
          Optional.of(
              new Block.Gate(
                  Outcome.UNDECIDED,
                  (bisection.culprits().isEmpty() ? "Could not tell: " : "Could not tell all: ")
                      + whyNot()
                      + ".",
                  bisection.unfinished().stream().map(this::narrowed).toList()));
    };
  }

  private Block.Gate noChange() {
    List<CaseResult> cases = analysis.cases();
    long compared = cases.stream().filter(each -> !RaceResult.of(each).legs().isEmpty()).count();
    return new Block.Gate(
        Outcome.PASSED,
        "No change: the two ends are the same within "
            + Amounts.percent(analysis.run().study().margin())
            + Sentences.on(cases.get(0).primary())
            + (compared < cases.size()
                ? ", in the " + compared + " of " + cases.size() + " cases that work at both."
                : compared > 1 ? ", in all " + compared + " cases." : "."),
        List.of("A change that was undone between them is not seen."));
  }

  public Block.Gate of(Culprit culprit) {
    Span span = culprit.span();
    List<String> findings = new ArrayList<>();
    boolean hidden = span.suspects().size() > 1;
    if (hidden) {
      findings.add("Broken commits hide which of these it was: " + suspects(span) + ".");
    } else if (span.newer().merge()) {
      findings.add("It is a merge. " + whyNamed(span.newer()));
    }
    culprit.merges().forEach(merge -> findings.add("It came in with " + named(merge) + "."));
    return new Block.Gate(
        culprit.comparison().worsening() > 0 ? Outcome.TRIPPED : Outcome.PASSED,
        (hidden ? "One of " + stretch(span) : named(span.newer()))
            + " made "
            + subject()
            + " "
            + Sentences.change(culprit.comparison())
            + ".",
        findings);
  }

  private String whyNamed(History.Entry merge) {
    List<History> branches =
        requireNonNull(analysis.run().bisection()).histories().stream()
            .skip(1)
            .filter(each -> each.name().equals(merge.id()))
            .toList();
    if (branches.isEmpty()
        || bisection.unfinished().stream().anyMatch(span -> branches.contains(span.history()))) {
      return "The search of its branch is not finished.";
    }
    List<History.Entry> commits =
        branches.stream().flatMap(each -> each.commits().stream()).toList();
    if (commits.size() < 2) {
      return "Its branch shares no history with the range, or has no commit of its own.";
    }
    return "No commit of its branch explains the change, which may come from the merge itself,"
        + " from both sides together"
        + (commits.stream().anyMatch(each -> bisection.broken().containsKey(each.id()))
            ? ", from a broken commit"
            : "")
        + " or from many small steps.";
  }

  public Optional<Block.Gate> creep() {
    Creep creep = bisection.creep();
    if (creep == null) {
      return Optional.empty();
    }
    boolean alone = bisection.culprits().isEmpty();
    return Optional.of(
        new Block.Gate(
            isBetter(creep.ratio()) ? Outcome.PASSED : Outcome.TRIPPED,
            (alone ? "A slow creep, with no step, made " : "Besides, a slow creep made ")
                + subject()
                + " about "
                + changeBy(creep.ratio())
                + ".",
            List.of(
                "It is spread over "
                    + Words.count(bisection.rest().size(), "part")
                    + " of the range, and none holds more than "
                    + factor(creep.ratio() < 1 ? 1 / creep.mostInOneSpan() : creep.mostInOneSpan())
                    + ".")));
  }

  private String changeBy(double ratio) {
    Metric metric = followed().primary();
    return factor(ratio) + " " + Difference.word(metric, isBetter(ratio)) + Sentences.on(metric);
  }

  private boolean isBetter(double ratio) {
    return (ratio < 1) == followed().primary().lowerIsBetter();
  }

  /** Where a figure is zero there is no ratio, and a leg's size is a share of the larger figure. */
  private String factor(double ratio) {
    return ends().isRatio()
        ? Difference.ofRatio(ratio, followed().primary()).size()
        : Amounts.percent(Math.abs(Math.log(ratio))) + " (of the larger figure)";
  }

  private String whyNot() {
    if (bisection.tasks().isEmpty()) {
      return "the difference between the ends did not show again in later races";
    }
    List<String> reasons = new ArrayList<>();
    List<CaseRecord> all = analysis.run().casesAndRaces();
    CaseRecord last = all.get(all.size() - 1);
    if (last.endedBy(Ending.Reason.INTERRUPTED) || (last.ending() == null && !last.finished())) {
      reasons.add("it was interrupted");
    } else if (last.endedBy(Ending.Reason.TIME_LIMIT) || last.endedBy(Ending.Reason.CUT_SHORT)) {
      reasons.add("the time ran out");
    }
    if (bisection.followed() == null) {
      reasons.add("the race of the ends is not settled" + casesInDoubt());
    } else {
      bisection.tasks().forEach(task -> setback(task).ifPresent(reasons::add));
    }
    // The journal has no word of a stop that fell between two races.
    return reasons.isEmpty()
        ? "the time ran out, or it was interrupted, before the next race"
        : String.join("; ", reasons);
  }

  private String casesInDoubt() {
    List<String> labels =
        bisection.casesInDoubt().stream().map(analysis.cases()::get).map(CaseLabels::text).toList();
    return analysis.cases().size() == 1
        ? ""
        : " in " + String.join("; ", Words.firstFew(labels, MOST_NAMED));
  }

  /** What went wrong in the last race of a task that is still due, if that race came to its end. */
  private Optional<String> setback(Task task) {
    List<String> commits = task.commits().stream().map(History.Entry::id).toList();
    return bisection.races().stream()
        .filter(race -> race.commits().equals(commits) && task.kind() != Task.Kind.ENTER_MERGE)
        .reduce((earlier, later) -> later)
        .filter(race -> race.result().record().finished() && !race.counts())
        .map(
            race ->
                race.broken().isEmpty()
                    ? "the race of "
                        + RaceListing.commits(race)
                        + " was still in doubt after "
                        + Words.count(race.rounds(), "round")
                    : "a commit that had worked failed in a later race ("
                        + RaceListing.failures(race)
                        + ")");
  }

  private String narrowed(Span span) {
    Leg leg = span.leg();
    if (leg == null) {
      return "Yet to be searched: a merged branch, with " + stretch(span) + ".";
    }
    int count = span.suspects().size();
    return (count == 1
            ? "Not yet confirmed: " + named(span.newer()) + " seems to have made "
            : "Narrowed down to " + stretch(span) + ", which made ")
        + subject()
        + " "
        + Sentences.change(requireNonNull(leg.comparison()))
        + (count == 1 || count > MOST_LISTED_UNFINISHED ? "." : ": " + suspects(span) + ".");
  }

  /** What was searched, and which case was followed. */
  public String scope() {
    History range = bisection.range();
    String searched =
        range.name()
            + " has "
            + Words.count(range.commits().size() - 1, "commit")
            + ", and took "
            + Words.count(bisection.races().size() + 1, "race")
            + ".";
    if (bisection.followed() == null) {
      return searched;
    }
    int cases = analysis.cases().size();
    boolean sure = bisection.casesInDoubt().isEmpty();
    String improved = sure ? "improved most and none got worse: " : "improved most: ";
    return searched
        + (cases == 1
            ? " From end to end, it got "
            : " Of "
                + cases
                + " cases, "
                + subject()
                + " was followed, since it "
                + (ends().worsening() > 0 ? "got worst: " : improved))
        + (ends().isRatio() ? changeBy(ends().estimate()) : Sentences.change(ends()))
        + (sure ? "." : ". Too little was measured to rule out worse" + casesInDoubt() + ".")
        + (bisection.culprits().isEmpty() ? "" : " A commit's own figure is from fresh rounds.");
  }

  /** The parts of the range that may hold a change, though neither a culprit nor a creep has it. */
  public List<String> leftOpen() {
    List<String> sentences = new ArrayList<>();
    for (Span span : bisection.rest()) {
      Leg leg = requireNonNull(span.leg());
      if (leg.state() != Leg.State.LEVEL && bisection.creep() == null) {
        sentences.add(
            (leg.state() == Leg.State.IN_DOUBT ? "Left in doubt: " : "Not narrowed down: ")
                + stretch(span)
                + (leg.comparison() == null ? "" : ", at " + Difference.of(leg.comparison()).cell())
                + ".");
      }
    }
    analysis.cases().forEach(ends -> StreamSentences.notFollowed(ends).ifPresent(sentences::add));
    return sentences;
  }

  private CaseResult followed() {
    return requireNonNull(bisection.followed()).result();
  }

  private Comparison ends() {
    return requireNonNull(requireNonNull(bisection.followed()).legs().get(0).comparison());
  }

  private String subject() {
    String label = CaseLabels.text(followed());
    return label.isEmpty() ? "it" : label;
  }

  private static String stretch(Span span) {
    return span.suspects().size() == 1
        ? named(span.newer())
        : "the "
            + Words.count(span.suspects().size(), "commit")
            + " of "
            + span.older().shortId()
            + ".."
            + span.newer().shortId();
  }

  private static String suspects(Span span) {
    List<String> names = span.suspects().stream().map(BisectionSentences::named).toList();
    return String.join(", ", Words.firstFew(names, MOST_NAMED));
  }

  private static String named(History.Entry commit) {
    return commit.shortId() + " \"" + commit.subject() + "\"";
  }
}
