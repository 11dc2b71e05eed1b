package dev.bakeoff.report.outline;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.BisectionSentences;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.Flaws;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.ResultTable;
import dev.bakeoff.report.TradeoffListing;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Block.Paragraph.Tone;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What is printed on the terminal. */
public final class TerminalOutline {
  private TerminalOutline() {}

  /** The whole report. The gate and the advice come last, since those lines stay on the screen. */
  public static List<Block> of(Analysis analysis, Display display) {
    Sections sections = new Sections(analysis, display);
    List<Block> blocks = new ArrayList<>(sections.title());
    blocks.addAll(sections.filter());
    blocks.addAll(sections.bisection());
    if (analysis.cases().isEmpty()) {
      blocks.add(
          Paragraph.of(
              Tone.NOTICE,
              "This shard has nothing to measure: there are more shards than cases or rounds."));
    }
    boolean overview = OverviewListing.isDue(analysis);
    if (overview) {
      Overview lines = Overview.of(analysis);
      blocks.add(display.details() ? sections.overview(lines) : sections.briefOverview(lines));
    }
    blocks.addAll(overview && !display.details() ? inBrief(sections) : inFull(sections));
    blocks.addAll(sections.ofRun());
    blocks.addAll(sections.explanations().inBrief());
    blocks.addAll(sections.gate());
    blocks.addAll(sections.advice());
    // Many cases push a bisection's answer off the screen.
    if (overview && analysis.bisection() != null) {
      blocks.add(new Block.Heading(2, new BisectionSentences(analysis).inOneLine()));
    }
    return blocks;
  }

  /** Only what went wrong, for a run that is to print nothing else. */
  public static List<Block> problems(Analysis analysis) {
    List<Block> blocks = new ArrayList<>();
    if (analysis.isSuite()) {
      blocks.add(new Block.Remarks(Flaws.problemsOfAll(analysis)));
    } else {
      analysis.cases().forEach(result -> blocks.add(new Block.Remarks(Flaws.problems(result))));
    }
    Sections sections = new Sections(analysis, Display.PLAIN);
    blocks.addAll(sections.shortCases());
    blocks.addAll(sections.explanations().problems());
    blocks.addAll(BisectionOutline.problems(analysis));
    if (analysis.gate() != null && analysis.gate().decision() != RegressionGate.Decision.PASSED) {
      blocks.addAll(sections.gate());
    }
    return blocks;
  }

  /** The main table alone, for a case that is still running. */
  public static List<Block> provisional(CaseResult result) {
    String rounds = "provisional, after " + Words.count(result.contenders().rounds(), "round");
    Table results = ResultTable.of(result, Display.PLAIN);
    return List.of(
        new Block.Case(
            1, CaseLabels.text(result), rounds, "", results, Table.of(), List.of(), List.of()));
  }

  /** Only the findings about the run as a whole, such as its change since an earlier one. */
  public static List<Block> findings(Analysis analysis) {
    return new Sections(analysis, Display.PLAIN).ofRun();
  }

  /** What must not be missed of the cases, where an overview stands in their place. */
  private static List<Block> inBrief(Sections sections) {
    List<Block> blocks = new ArrayList<>(List.of(sections.flaws()));
    for (CaseResult result : sections.analysis().cases()) {
      TradeoffListing.of(result, sections.display()).stream()
          .flatMap(listing -> listing.sentences().stream())
          .map(sentence -> Paragraph.of(Tone.PLAIN, CaseLabels.text(result) + ": " + sentence))
          .forEach(blocks::add);
    }
    blocks.add(
        Paragraph.of(Tone.QUIET, "--details shows every case, and --filter REGEX picks some."));
    return blocks;
  }

  private static List<Block> inFull(Sections sections) {
    List<CaseResult> all = sections.analysis().cases();
    List<CaseResult> shown = all.stream().filter(each -> all.size() == 1 || began(each)).toList();
    // A caveat that several cases have is explained only the first time.
    Set<String> explained = new HashSet<>();
    Function<Flaws.Doubt, String> once =
        doubt -> explained.add(doubt.sentence()) ? doubt.sentence() : doubt.code() + ", as above.";
    List<Block> blocks = new ArrayList<>();
    for (CaseResult result : shown) {
      Table results = ResultTable.of(result, sections.display());
      blocks.add(sections.caseOf(result, results, List.of(), once));
    }
    blocks.addAll(sections.common());
    List<String> hidden = hiddenMetrics(shown, sections.display());
    if (!hidden.isEmpty()) {
      String names = String.join(", ", Words.firstFew(hidden, 3)).replace(", and ", " and ");
      blocks.add(Paragraph.of(Tone.QUIET, "--all-metrics adds " + names + "."));
    }
    return blocks;
  }

  private static boolean began(CaseResult result) {
    CaseRecord record = result.record();
    return record.header().identical()
        || !record.trials().isEmpty()
        || (record.ending() != null && !record.endedBy(Ending.Reason.CUT_SHORT));
  }

  private static List<String> hiddenMetrics(List<CaseResult> cases, Display display) {
    Set<String> names = new LinkedHashSet<>();
    for (CaseResult result : cases) {
      Display.otherMetrics(result).stream()
          .filter(metric -> !display.shows(metric) && !metric.equals(result.firstEvent()))
          .map(Metric::name)
          .forEach(names::add);
    }
    return List.copyOf(names);
  }
}
