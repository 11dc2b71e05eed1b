package dev.bakeoff.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Leads;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.Series;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A suite's {@link Overview} in words: a line for each case, and then what holds for all. */
public final class OverviewListing {
  private static final int MOST_PROBLEMS = 10;

  private final Analysis analysis;
  private final Display display;
  private final Overview overview;

  /** By each caveat's code, the cases that have it. */
  private final Map<String, List<CaseResult>> doubted = new LinkedHashMap<>();

  private OverviewListing(Analysis analysis, Display display) {
    this.analysis = analysis;
    this.display = display;
    overview = Overview.of(analysis);
    for (CaseResult result : analysis.cases()) {
      codes(result)
          .forEach(code -> doubted.computeIfAbsent(code, unused -> new ArrayList<>()).add(result));
    }
  }

  public static boolean isDue(Analysis analysis) {
    return analysis.cases().size() >= Overview.MANY_CASES;
  }

  public static Listing of(Analysis analysis, Display display) {
    return new OverviewListing(analysis, display).listing();
  }

  /** The failures and caveats of all cases, for a report that leaves the cases themselves out. */
  public static List<String> flaws(Analysis analysis) {
    List<String> problems = new ArrayList<>();
    for (CaseResult result : analysis.cases()) {
      result.contenders().all().stream()
          .filter(contender -> !contender.ranked())
          .forEach(
              contender ->
                  problems.add(
                      contender.status().isError() ? 0 : problems.size(),
                      "✗ "
                          + (result.header().label().isEmpty() ? "" : Listing.label(result) + ": ")
                          + Sentences.problem(contender).lines().findFirst().orElse("")));
    }
    List<String> flaws = new ArrayList<>(Words.firstFew(problems, MOST_PROBLEMS));
    new OverviewListing(analysis, Display.PLAIN)
        .doubted.forEach(
            (code, cases) -> {
              Caveat first =
                  cases.get(0).caveats().stream()
                      .filter(each -> each.code().equals(code))
                      .findFirst()
                      .orElseThrow();
              String where =
                  cases.size() == 1
                      ? ", in "
                      : ", in " + Words.count(cases.size(), "case") + ", such as ";
              flaws.add(
                  "! "
                      + code
                      + (analysis.cases().size() == 1 ? "" : where + Listing.label(cases.get(0)))
                      + (first.contender() == null ? "" : " (" + first.contender() + ")")
                      + ": "
                      + first.message());
            });
    return flaws;
  }

  /** How many cases have each mark, against their baselines. */
  public static String counts(Overview overview) {
    Map<String, Long> counts =
        overview.lines().stream()
            .sorted(Comparator.comparing(Overview.Line::mark))
            .collect(groupingBy(OverviewListing::words, LinkedHashMap::new, counting()));
    return Words.count(overview.lines().size(), "case")
        + ": "
        + counts.entrySet().stream()
            .map(count -> Amounts.grouped(count.getValue()) + " " + count.getKey())
            .collect(joining(", "))
        + ".";
  }

  private static Stream<String> codes(CaseResult result) {
    return result.doubts().stream().map(Caveat::code).distinct();
  }

  private Listing listing() {
    List<Overview.Line> lines = overview.lines();
    IdentityHashMap<CaseResult, Integer> numbers = new IdentityHashMap<>();
    analysis.cases().forEach(result -> numbers.put(result, numbers.size() + 1));
    int most =
        analysis.cases().stream()
            .mapToInt(result -> result.contenders().all().size())
            .max()
            .orElse(1);
    List<Series> series = Series.of(analysis.run().study(), analysis.cases());
    List<Listing.Column> columns =
        List.of(
            Listing.Column.of(
                "case",
                Listing.Content.NAME,
                lines,
                line ->
                    new Listing.Cell(
                        Listing.label(line.result()), requireNonNull(numbers.get(line.result())))),
            Listing.Column.of(
                "worst contender",
                Listing.Content.NAME,
                lines,
                line -> Listing.Cell.of(series.size() > 2 ? worst(line) : "")),
            Listing.Column.of(
                most > 1 ? "baseline" : analysis.run().study().primary(),
                Listing.Content.FIGURE,
                lines,
                line -> figure(line.result(), line.result().header().names().get(0))),
            Listing.Column.of(
                "against baseline",
                Listing.Content.RATIO,
                lines,
                line ->
                    line.worst() == null || line.mark() == Overview.Mark.FAILED
                        ? Listing.Cell.EMPTY
                        : new Listing.Cell(Ratios.cell(line.worst()), line.worst().worsening())),
            Listing.Column.of(
                "verdict",
                Listing.Content.VERDICT,
                lines,
                line ->
                    Listing.Cell.of(
                        most == 1 && line.mark() != Overview.Mark.FAILED
                            ? ""
                            : words(line) + flag(line.result()))),
            Listing.Column.of(
                "winner",
                Listing.Content.NAME,
                lines,
                line -> Listing.Cell.of(most > 2 ? winner(line.result()) : "")));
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
    return new Listing(title, columns, most == 1 ? List.of() : sentences());
  }

  private Listing.Cell figure(CaseResult result, String name) {
    return result.order().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .map(each -> Listing.figure(each, result.primary(), display))
        .orElse(Listing.Cell.EMPTY);
  }

  /** A caveat that every case has would flag every line, and so tell nothing. */
  private String flag(CaseResult result) {
    return codes(result)
            .anyMatch(code -> requireNonNull(doubted.get(code)).size() < analysis.cases().size())
        ? " !"
        : "";
  }

  private String winner(CaseResult result) {
    return new Leads(analysis.cases().size()).winner(result).map(ContenderResult::name).orElse("");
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

  private List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (overview.lines().size() == 1) {
      return List.of(Sentences.verdict(overview.lines().get(0).result()));
    }
    sentences.add(counts(overview));
    List<String> means = new ArrayList<>();
    for (Overview.Mean mean : overview.means()) {
      Comparison ratio = mean.ratio();
      means.add(
          "Geometric mean of "
              + ratio.contender()
              + " over "
              + (mean.cases() < overview.lines().size() ? mean.cases() + " of " : "")
              + Words.count(overview.lines().size(), "case")
              + ": "
              + Ratios.cell(ratio)
              + ", "
              + Words.of(ratio.verdict())
              + " ("
              + Words.of(ratio.metric().better())
              + " is better).");
    }
    sentences.addAll(Words.firstFew(means, 24));
    long unfinished =
        analysis.cases().stream().filter(result -> !result.record().finished()).count();
    if (unfinished > 0) {
      sentences.add(
          "The run ended early, with " + Words.count(unfinished, "case") + " unfinished.");
    }
    sentences.add(
        "These intervals allow for the number of cases, so all hold together 95% of the time. A"
            + " case's own are narrower.");
    return sentences;
  }
}
