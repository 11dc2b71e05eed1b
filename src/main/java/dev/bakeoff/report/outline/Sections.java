package dev.bakeoff.report.outline;

import dev.bakeoff.report.Advice;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.DisturbanceNote;
import dev.bakeoff.report.EffectsListing;
import dev.bakeoff.report.Flaws;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.MachinesListing;
import dev.bakeoff.report.Nicknames;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.ShortCases;
import dev.bakeoff.report.SinceEarlierListing;
import dev.bakeoff.report.SizeAndTime;
import dev.bakeoff.report.TradeoffListing;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.RequestResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The parts that every report has. A part that does not apply is an empty list. A new section takes
 * a line in {@link #ofRun} or {@link #ofCase}, and then appears in every output.
 *
 * @param saidOnce the codes of the caveats that a suite's benchmarks leave to {@link #flaws}
 */
record Sections(Analysis analysis, Display display, CaseLabels labels, Set<String> saidOnce) {
  Sections(Analysis analysis, Display display) {
    this(analysis, display, new CaseLabels(analysis.cases()));
  }

  Sections(Analysis analysis, Display display, CaseLabels labels) {
    this(
        analysis,
        display,
        labels,
        analysis.isSuite() ? Flaws.sharedCodes(analysis.cases()) : Set.of());
  }

  /** The findings about the run as a whole. */
  List<Block> ofRun() {
    List<Block> blocks = new ArrayList<>(shortCases());
    if (analysis.against() != null) {
      blocks.add(SinceEarlierListing.of(analysis.against(), analysis.run(), labels, display));
    }
    return blocks;
  }

  /** What would settle the run's doubt. */
  List<Block> advice() {
    return Advice.paragraph(analysis).stream()
        .<Block>map(sentence -> Paragraph.of(Paragraph.Tone.PLAIN, sentence))
        .toList();
  }

  List<Block> shortCases() {
    return ShortCases.sentence(analysis.cases()).stream()
        .<Block>map(sentence -> Paragraph.of(Paragraph.Tone.NOTICE, sentence))
        .toList();
  }

  /** The findings that follow a case's own table and verdict. */
  private List<Block> ofCase(CaseResult result) {
    List<Block> blocks = new ArrayList<>(new SizeAndTime(result, display).blocks());
    result.deciding().forEach(metric -> EffectsListing.of(result, metric).ifPresent(blocks::add));
    MachinesListing.of(result).ifPresent(blocks::add);
    TradeoffListing.of(result, display).ifPresent(blocks::add);
    return blocks;
  }

  List<Block> title() {
    String title = analysis.run().study().title();
    return title == null ? List.of() : List.of(new Block.Heading(1, title));
  }

  List<Block> gate() {
    RegressionGate gate = analysis.gate();
    if (gate == null) {
      return List.of();
    }
    GateSentences sentences = GateSentences.of(gate);
    Block.Gate.Outcome outcome =
        switch (gate.decision()) {
          case PASSED -> Block.Gate.Outcome.PASSED;
          case TRIPPED -> Block.Gate.Outcome.TRIPPED;
          case UNDECIDED -> Block.Gate.Outcome.UNDECIDED;
        };
    return List.of(new Block.Gate(outcome, sentences.headline(), sentences.others()));
  }

  /** A bisection's answer, which leads its report. */
  List<Block> bisection() {
    return BisectionOutline.of(
        analysis, display.details() ? BisectionOutline.Room.DETAILS : BisectionOutline.Room.BRIEF);
  }

  Explanations explanations() {
    return new Explanations(analysis.cases(), labels);
  }

  /** Says that cases are left out, if a filter may have done so. */
  List<Block> filter() {
    return display.filter() == null
        ? List.of()
        : List.of(
            Paragraph.of(
                Paragraph.Tone.NOTICE,
                "Only the cases that match " + display.filter() + " are here."));
  }

  Block overview(Overview overview) {
    return OverviewListing.of(analysis, overview, labels, display);
  }

  /** The same where room is short, so that a large suite's unremarkable lines are only counted. */
  Block briefOverview(Overview overview) {
    return OverviewListing.inBrief(analysis, overview, labels, display);
  }

  /** The failures and caveats of all cases in brief, and the slow requests that they hide. */
  Block flaws() {
    List<Remark> remarks = new ArrayList<>(RequestTable.notes(analysis));
    remarks.addAll(disturbance(analysis.cases()));
    remarks.addAll(Flaws.problemsOfAll(analysis));
    remarks.addAll(Flaws.caveatsOfAll(analysis.cases(), code -> true));
    return new Block.Remarks(remarks);
  }

  /** What a suite's benchmarks have in common and do not say, for a report without the flaws. */
  List<Block> common() {
    List<Remark> remarks = new ArrayList<>(disturbance(analysis.cases()));
    remarks.addAll(Flaws.caveatsOfAll(analysis.cases(), saidOnce::contains));
    return analysis.isSuite() && !remarks.isEmpty()
        ? List.of(new Block.Remarks(remarks))
        : List.of();
  }

  private static List<Remark> disturbance(List<CaseResult> cases) {
    return DisturbanceNote.ofAll(cases).stream()
        .map(note -> new Remark(Remark.Kind.NOTE, note))
        .toList();
  }

  /** A case in full, with this as its main table and these blocks at its end. */
  Block caseOf(CaseResult result, Table results, List<Block> last) {
    return caseOf(result, results, last, Flaws.Doubt::sentence);
  }

  /** The same, with each caveat in the words that {@code wording} gives it. */
  Block caseOf(
      CaseResult result, Table results, List<Block> last, Function<Flaws.Doubt, String> wording) {
    List<RequestResult> requests = RequestResult.of(result, analysis.run().study());
    List<Remark> remarks = new ArrayList<>(RequestTable.notes(result, requests));
    Sentences.notes(result).forEach(note -> remarks.add(new Remark(Remark.Kind.NOTE, note)));
    if (!analysis.isSuite()) {
      DisturbanceNote.of(result).ifPresent(note -> remarks.add(new Remark(Remark.Kind.NOTE, note)));
    }
    remarks.addAll(Flaws.problems(result));
    for (Flaws.Doubt doubt : Flaws.caveats(result)) {
      if (!saidOnce.contains(doubt.code())) {
        remarks.add(new Remark(Remark.Kind.CAVEAT, wording.apply(doubt)));
      }
    }
    Nicknames nicknames = new Nicknames(result.header());
    remarks.replaceAll(each -> new Remark(each.kind(), nicknames.in(each.text()), each.evidence()));
    List<Block> more = new ArrayList<>(ofCase(result));
    more.addAll(last);
    return new Block.Case(
        labels.number(result),
        CaseLabels.text(result),
        Sentences.rounds(result),
        analysis.bisection() == null ? Sentences.verdict(result) : "",
        results,
        RequestTable.of(result, requests, display),
        remarks,
        more);
  }
}
