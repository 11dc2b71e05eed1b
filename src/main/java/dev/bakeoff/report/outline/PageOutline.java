package dev.bakeoff.report.outline;

import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.ResultTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.Titles;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Page;
import dev.bakeoff.report.chart.Charts;
import dev.bakeoff.report.chart.ParameterValues;
import dev.bakeoff.report.chart.Sweeps;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.text.Dates;
import java.util.ArrayList;
import java.util.List;

/** What is on the page of one run. */
public final class PageOutline {
  private final Analysis analysis;
  private final Display display;
  private final Sections sections;
  private final Explanations explanations;
  private final List<Block> blocks = new ArrayList<>();

  private PageOutline(Analysis analysis, Display display) {
    this.analysis = analysis;
    this.display = display;
    List<CaseResult> cases = analysis.cases();
    sections =
        new Sections(analysis, display, new CaseLabels(cases, ParameterValues.sortKeys(cases)));
    explanations = sections.explanations();
  }

  /** A page has room for every metric, whatever the display asks for. */
  public static Page of(Analysis analysis, Display display) {
    return new PageOutline(analysis, display.withAllMetrics()).page();
  }

  private Page page() {
    String title = Titles.of(analysis.run());
    boolean several = analysis.cases().size() > 1;
    List<Chart> sweeps = Sweeps.of(analysis);
    blocks.add(new Block.Heading(1, title));
    blocks.addAll(sections.gate());
    blocks.addAll(sections.advice());
    blocks.addAll(sections.filter());
    blocks.addAll(BisectionOutline.of(analysis, BisectionOutline.Room.PAGE));
    blocks.addAll(several ? explanations.inBrief() : explanations.problems());
    blocks.addAll(sections.ofRun());
    if (OverviewListing.isDue(analysis)) {
      blocks.add(sections.overview(Overview.of(analysis)));
      blocks.add(sections.flaws());
    } else {
      // The contents give each case's verdict, which would compete with a bisection's answer.
      if (several && analysis.bisection() == null) {
        blocks.add(new Exhibit.Contents(analysis.cases().stream().map(this::entry).toList()));
      }
      blocks.addAll(sections.common());
    }
    if (several) {
      blocks.add(new Exhibit.Gallery(sweeps));
    }
    addCases(several ? List.of() : sweeps);
    blocks.addAll(Meanings.of(analysis));
    blocks.addAll(HowMeasured.of(analysis));
    blocks.addAll(Repetition.of(analysis.run(), display.command()));
    return new Page(title, Dates.utc(analysis.run().provenance().started()), blocks);
  }

  private Exhibit.Contents.Entry entry(CaseResult result) {
    return new Exhibit.Contents.Entry(
        sections.labels().number(result),
        CaseLabels.text(result),
        Sentences.summary(result),
        result.contenders().all().stream().anyMatch(row -> row.status().isError()));
  }

  private void addCases(List<Chart> furtherCharts) {
    List<Block> shownBefore = List.of();
    List<CaseResult> cases =
        analysis.isSuite() ? Overview.of(analysis).worstFirst() : analysis.cases();
    for (CaseResult result : cases) {
      List<Block> differences =
          Differences.of(result.header(), analysis.run().provenance().sources());
      List<Block> last = new ArrayList<>(explanations.inFull(result));
      List<Chart> charts = new ArrayList<>(Charts.of(result, display));
      charts.addAll(furtherCharts);
      last.add(new Exhibit.Gallery(charts));
      // A suite's contenders usually differ in the same way in every case.
      last.addAll(differences.equals(shownBefore) ? List.of() : differences);
      shownBefore = differences;
      blocks.add(sections.caseOf(result, ResultTable.of(result, display), last));
    }
  }
}
