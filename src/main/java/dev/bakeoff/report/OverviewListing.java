package dev.bakeoff.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Leads;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.Series;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A suite's {@link Overview} in words: a line for each case, and then what holds for all. */
public final class OverviewListing {
  /** A brief overview of a suite with more lines than this leaves some out. */
  private static final int MOST_LINES = 60;

  /** It then keeps this many of the unremarkable lines: those that look worst. */
  private static final int UNREMARKABLE_KEPT = 15;

  private final Analysis analysis;
  private final Overview overview;
  private final Display display;

  /** A caveat that every measured case has would flag every line, and so tell nothing. */
  private final Set<String> flagged;

  private OverviewListing(Analysis analysis, Overview overview, Display display) {
    this.analysis = analysis;
    this.overview = overview;
    this.display = display;
    long measured =
        analysis.cases().stream()
            .filter(
                each ->
                    !each.header().identical()
                        && (!analysis.isSuite()
                            || each.contenders().all().stream().allMatch(ContenderResult::ranked)))
            .count();
    Map<String, List<CaseResult>> doubted = Flaws.casesByCode(analysis.cases());
    doubted.values().removeIf(having -> having.size() >= measured);
    flagged = doubted.keySet();
  }

  public static boolean isDue(Analysis analysis) {
    return analysis.cases().size() >= Overview.MANY_CASES;
  }

  public static Listing of(
      Analysis analysis, Overview overview, CaseLabels labels, Display display) {
    return new OverviewListing(analysis, overview, display).listing(overview.lines(), labels);
  }

  /** Like {@link #of}, but most of a large suite's lines that show no change are only counted. */
  public static Listing inBrief(
      Analysis analysis, Overview overview, CaseLabels labels, Display display) {
    boolean large = analysis.isSuite() && overview.lines().size() > MOST_LINES;
    List<Overview.Line> kept = new ArrayList<>();
    int unremarkable = 0;
    for (Overview.Line line : overview.lines()) {
      if (!large || isRemarkable(line) || ++unremarkable <= UNREMARKABLE_KEPT) {
        kept.add(line);
      }
    }
    return new OverviewListing(analysis, overview, display).listing(kept, labels);
  }

  private static boolean isRemarkable(Overview.Line line) {
    return line.tripped()
        || line.result().absence().isPresent()
        || (line.mark() != Overview.Mark.SAME && line.mark() != Overview.Mark.UNDECIDED);
  }

  /** How many cases have each mark, against their baselines. */
  public static String counts(Overview overview) {
    Map<String, Long> counts =
        overview.lines().stream()
            .sorted(Comparator.comparing(Overview.Line::mark))
            .collect(
                groupingBy(
                    line -> standsAlone(line) ? "measured" : words(line),
                    LinkedHashMap::new,
                    counting()));
    return Words.count(overview.lines().size(), "case")
        + ": "
        + counts.entrySet().stream()
            .map(count -> Amounts.grouped(count.getValue()) + " " + count.getKey())
            .collect(joining(", "))
        + ".";
  }

  /** Whether a case has only one contender, which gave its figures. */
  private static boolean standsAlone(Overview.Line line) {
    List<ContenderResult> all = line.result().contenders().all();
    return all.size() == 1 && all.get(0).ranked() && !all.get(0).trials().isEmpty();
  }

  private Listing listing(List<Overview.Line> lines, CaseLabels labels) {
    int most =
        analysis.cases().stream()
            .mapToInt(result -> result.contenders().all().size())
            .max()
            .orElse(1);
    List<Series> series = Series.of(analysis.run().study(), analysis.cases());
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.of("case", Role.NAME, lines, line -> labels.cell(line.result())),
                Column.of(
                    "worst contender",
                    Role.NAME,
                    lines,
                    line -> Cells.name(line.result(), series.size() > 2 ? worst(line) : "")),
                Column.of(
                    most > 1 ? "baseline" : analysis.run().study().primary(),
                    Role.FIGURE,
                    lines,
                    line -> baselinesFigure(line.result())),
                Column.of("against baseline", Role.RATIO, lines, OverviewListing::ratio),
                Column.of(
                    "verdict",
                    Role.VERDICT,
                    lines,
                    line ->
                        most == 1
                                && line.mark() != Overview.Mark.FAILED
                                && line.result().absence().isEmpty()
                            ? Cell.Verdict.NONE
                            : verdict(line)),
                Column.of(
                    "winner",
                    Role.NAME,
                    lines,
                    line -> Cells.name(line.result(), most > 2 ? winner(line.result()) : ""))));
    boolean streams = analysis.cases().stream().anyMatch(each -> each.firstEvent() != null);
    if (streams) {
      columns.add(
          4,
          Column.of(
              "first event",
              Role.RATIO,
              lines,
              line ->
                  line.firstEvent(analysis.measuredCases())
                      .map(Cells::ratio)
                      .orElse(Cell.Figure.NONE)));
    }
    String who = series.size() == 2 ? series.get(1).name() : "The others";
    String metrics =
        analysis.cases().stream()
            .filter(result -> !result.order().isEmpty())
            .map(result -> result.primary().name())
            .distinct()
            .limit(4)
            .collect(joining(" or "));
    String title =
        most == 1
            ? Words.count(lines.size(), "case")
            : who
                + " against "
                + series.get(0).name()
                + (metrics.isEmpty() ? "" : ", in " + metrics)
                + (lines.size() > 1 ? ", worst first" : "");
    return new Listing(
        analysis.cases().stream()
            .findFirst()
            .map(first -> new Nicknames(first.header()).in(title))
            .orElse(title),
        new Table(columns),
        most == 1 ? List.of() : sentences(lines.size(), streams));
  }

  private Cell baselinesFigure(CaseResult result) {
    String name = result.header().names().get(0);
    return result.order().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .map(each -> Cells.figure(each, result.primary(), display))
        .orElse(Cell.Figure.NONE);
  }

  private static Cell ratio(Overview.Line line) {
    return line.worst() == null || line.mark() == Overview.Mark.FAILED
        ? Cell.Figure.NONE
        : Cells.ratio(line.worst());
  }

  private Cell verdict(Overview.Line line) {
    return new Cell.Verdict(
        words(line) + (line.tripped() ? ", tripped" : "") + flag(line.result()),
        switch (line.tripped() ? Overview.Mark.WORSE : line.mark()) {
          case WORSE -> Standing.WORSE;
          case FAILED -> Cells.status(firstInError(line).orElseThrow().status()).standing();
          case MIXED, UNDECIDED -> Standing.UNDECIDED;
          case SAME -> Standing.SAME;
          case BETTER -> Standing.BETTER;
          case NOT_COMPARED -> Standing.NONE;
        });
  }

  private String flag(CaseResult result) {
    return result.doubts().stream().map(Caveat::code).anyMatch(flagged::contains) ? " !" : "";
  }

  private String winner(CaseResult result) {
    return new Leads(analysis.measuredCases()).winner(result).map(ContenderResult::name).orElse("");
  }

  /** The contender that a line's mark is about. */
  private static String worst(Overview.Line line) {
    if (line.mark() == Overview.Mark.FAILED) {
      return firstInError(line).orElseThrow().name();
    }
    return line.worst() == null ? "" : line.worst().contender();
  }

  /** A line's mark, with the status of any contender that is out. */
  private static String words(Overview.Line line) {
    String mark = Words.of(line.mark()).replace('_', ' ');
    if (line.result().header().identical()) {
      return mark + " (identical builds)";
    }
    Optional<String> absence = line.result().absence().map(Words::of);
    if (absence.isPresent() && firstInError(line).isEmpty()) {
      return line.worst() == null ? absence.get() : mark + " (one " + absence.get() + ")";
    }
    return firstInError(line)
        .map(contender -> Words.of(contender.status()))
        .map(
            status -> line.mark() == Overview.Mark.FAILED ? status : mark + " (one " + status + ")")
        .orElse(mark);
  }

  private static Optional<ContenderResult> firstInError(Overview.Line line) {
    return line.result().contenders().all().stream()
        .filter(contender -> contender.status().isError())
        .findFirst();
  }

  private List<String> sentences(int listed, boolean streams) {
    List<String> sentences = new ArrayList<>();
    if (overview.lines().size() == 1) {
      return List.of(Sentences.verdict(overview.lines().get(0).result()));
    }
    sentences.add(counts(overview));
    if (listed < overview.lines().size()) {
      sentences.add(
          "Not listed: "
              + Amounts.grouped(overview.lines().size() - listed)
              + " more that are the same or undecided.");
    }
    List<String> means = new ArrayList<>();
    // The title names a contender that is the only one beside the baseline.
    boolean alone = Series.of(analysis.run().study(), analysis.cases()).size() == 2;
    for (Overview.Mean mean : overview.means()) {
      Comparison ratio = mean.ratio();
      means.add(
          "Geometric mean"
              + (alone ? "" : " of " + ratio.contender())
              + (streams ? Sentences.on(ratio.metric()) : "")
              + " over "
              + (mean.cases() < overview.lines().size() ? mean.cases() + " of " : "")
              + Words.count(overview.lines().size(), "case")
              + ": "
              + Difference.of(ratio).cell()
              + ", "
              + Words.of(ratio.verdict())
              + ".");
    }
    sentences.addAll(Words.firstFew(means, 24));
    long unfinished =
        analysis.cases().stream().filter(result -> !result.record().finished()).count();
    if (unfinished > 0) {
      sentences.add(
          "The run ended early, with " + Words.count(unfinished, "case") + " unfinished.");
    }
    if (!analysis.cases().stream().allMatch(result -> result.header().identical())) {
      sentences.add(
          "These intervals allow for the number of cases, so all hold together 95% of the time. A"
              + " case's own are narrower.");
    }
    return sentences;
  }
}
