package dev.bakeoff.report.outline;

import dev.bakeoff.report.BisectionSentences;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.RaceListing;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.chart.HistoryCharts;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Culprit;
import java.util.ArrayList;
import java.util.List;

/** What a bisection puts before the run of its two ends. Any other run gets no blocks. */
final class BisectionOutline {
  /** How much an output has room for. */
  enum Room {
    BRIEF,
    /** Also the table of the races. */
    DETAILS,
    /** Also the charts and the flame graphs. */
    PAGE
  }

  private BisectionOutline() {}

  static List<Block> of(Analysis analysis, Room room) {
    Bisection bisection = analysis.bisection();
    if (bisection == null) {
      return List.of();
    }
    BisectionSentences sentences = new BisectionSentences(analysis);
    List<Block> blocks = new ArrayList<>(sentences.withoutCulprit().stream().toList());
    bisection.culprits().forEach(culprit -> blocks.add(sentences.of(culprit)));
    sentences.creep().ifPresent(blocks::add);
    blocks.add(Block.Paragraph.of(Block.Paragraph.Tone.PLAIN, sentences.scope()));
    List<Remark> remarks = new ArrayList<>();
    sentences.leftOpen().forEach(text -> remarks.add(new Remark(Remark.Kind.CAVEAT, text)));
    remarks.addAll(RaceListing.remarks(bisection, analysis.cases()));
    blocks.add(new Block.Remarks(remarks));
    if (room == Room.PAGE) {
      HistoryCharts.of(analysis).forEach(chart -> blocks.add(new Exhibit.Gallery(List.of(chart))));
    }
    // Explanations are long, and must not stand between one culprit and the next.
    for (Culprit culprit : bisection.culprits()) {
      Explanations why = explanationsOf(culprit);
      blocks.addAll(room == Room.PAGE ? why.inFull(culprit.race().result()) : why.inBrief());
      blocks.addAll(room == Room.PAGE ? why.problems() : List.of());
    }
    if (room != Room.BRIEF && !bisection.races().isEmpty()) {
      blocks.add(new Block.Fold("The later races", List.of(RaceListing.of(bisection))));
    }
    blocks.add(new Block.Heading(2, "The two ends of the range"));
    return blocks;
  }

  /** Only what kept it from answering, or from explaining. */
  static List<Block> problems(Analysis analysis) {
    Bisection bisection = analysis.bisection();
    List<Block> blocks = new ArrayList<>();
    if (bisection != null && bisection.answer() != Bisection.Answer.NO_CHANGE) {
      bisection.culprits().forEach(culprit -> blocks.addAll(explanationsOf(culprit).problems()));
      new BisectionSentences(analysis).withoutCulprit().ifPresent(blocks::add);
    }
    return blocks;
  }

  private static Explanations explanationsOf(Culprit culprit) {
    List<CaseResult> race = List.of(culprit.race().result());
    return new Explanations(race, new CaseLabels(race), unused -> culprit.explanations());
  }
}
