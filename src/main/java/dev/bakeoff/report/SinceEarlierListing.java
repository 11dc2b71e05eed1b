package dev.bakeoff.report;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Likeness;
import dev.bakeoff.stats.SinceEarlier;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The comparison with an earlier run, as a table. */
public final class SinceEarlierListing {
  private SinceEarlierListing() {}

  public static Listing of(SinceEarlier since, Run later, CaseLabels labels, Display display) {
    List<SinceEarlier.Move> moves = new ArrayList<>(since.moves());
    if (later.study().kind().equals(StudyHeader.SUITE)) {
      moves.sort(
          Comparator.comparing((SinceEarlier.Move move) -> move.change().verdict() != Verdict.WORSE)
              .thenComparingDouble(move -> -move.change().worsening()));
    }
    boolean allPrimary =
        moves.stream().allMatch(move -> move.change().metric().equals(move.result().primary()));
    Provenance earlier = since.earlier().provenance();
    return new Listing(
        "Change since the run " + earlier.shortId() + " of " + Dates.utc(earlier.started()),
        Table.of(
            Column.of("case", Role.NAME, moves, move -> labels.cell(move.result())),
            Column.of(
                "contender", Role.NAME, moves, move -> Cells.name(move.result(), move.contender())),
            Column.of(
                "metric",
                Role.NAME,
                moves,
                move -> new Cell.Name(allPrimary ? "" : move.change().metric().name())),
            Column.of("then", Role.FIGURE, moves, move -> figure(move, move.before(), display)),
            Column.of("now", Role.FIGURE, moves, move -> figure(move, move.now(), display)),
            Column.of("change", Role.RATIO, moves, move -> Cells.ratio(move.change())),
            Column.of(
                "verdict", Role.VERDICT, moves, move -> Cells.verdict(move.change().verdict()))),
        sentences(since, later));
  }

  private static Cell figure(SinceEarlier.Move move, double value, Display display) {
    return new Cell.Figure(
        move.baseline() == null
            ? display.amount(value, move.change().metric())
            : Difference.ofRatio(value, move.change().metric()).cell(),
        value);
  }

  private static List<String> sentences(SinceEarlier since, Run later) {
    List<String> sentences = new ArrayList<>();
    List<String> baselines =
        since.moves().stream()
            .map(SinceEarlier.Move::baseline)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (!baselines.isEmpty()) {
      sentences.add(
          "Then and now are each run's own difference from "
              + (baselines.size() == 1 ? baselines.get(0) : "the baseline")
              + ", which a change of machine leaves alone. A change in the baseline itself moves"
              + " them the other way.");
    }
    if (since.moves().stream().anyMatch(move -> move.baseline() == null)) {
      sentences.add(
          "Without a baseline the means are compared. The runs were not interleaved, so the machine"
              + " may have changed.");
    }
    if (since.unmatched() > 0) {
      sentences.add(
          "The earlier run has nothing to set against "
              + Words.count(since.unmatched(), "result")
              + " of this one.");
    }
    List<String> changed = Likeness.measuredDifferently(since.earlier(), later);
    if (!changed.isEmpty()) {
      sentences.add(
          "The command or the settings have changed for "
              + String.join(", ", Words.firstFew(changed, 5))
              + ".");
    }
    return sentences;
  }
}
