package dev.bakeoff.report;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Effect;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Which setting of a grid matters: its {@link Effect}s as a table. */
public final class EffectsListing {
  private static final int MOST_NAMED = 5;

  private EffectsListing() {}

  private record Row(String setting, Cell ratio, Cell verdict, Cell combinations) {}

  /** Empty for a grid of one parameter, whose own table says the same. */
  public static Optional<Listing> of(CaseResult result, Metric metric) {
    List<Effect> effects = Effect.of(result, metric);
    if (effects.size() < 2 || effects.stream().allMatch(each -> each.comparisons().isEmpty())) {
      return Optional.empty();
    }
    List<Row> rows = new ArrayList<>();
    List<String> reversing = new ArrayList<>();
    for (Effect effect : effects) {
      Cell baseline = new Cell.Verdict("baseline", Standing.BASELINE);
      rows.add(
          new Row(
              setting(effect, effect.baseline()), Cell.Figure.NONE, baseline, Cell.Figure.NONE));
      for (Effect.Value value : effect.values()) {
        rows.add(row(effect, value));
        if (value.reverses()) {
          reversing.add(setting(effect, value.value()));
        }
      }
    }
    return Optional.of(
        new Listing(
            "Which setting matters to " + metric.name() + ", the largest effect first",
            Table.of(
                Column.of("setting", Role.NAME, rows, row -> new Cell.Name(row.setting)),
                Column.of("against baseline", Role.RATIO, rows, Row::ratio),
                Column.of("verdict", Role.VERDICT, rows, Row::verdict),
                Column.of("combinations", Role.FIGURE, rows, Row::combinations)),
            notes(answer(effects, result), rows, reversing)));
  }

  private static String setting(Effect effect, String value) {
    return effect.parameter() + " = " + value;
  }

  private static Row row(Effect effect, Effect.Value value) {
    Comparison comparison = value.comparison();
    return new Row(
        setting(effect, value.value()),
        comparison == null ? Cell.Figure.NONE : Cells.ratio(comparison),
        comparison == null
            ? new Cell.Verdict("not compared", Standing.NONE)
            : Cells.verdict(comparison.verdict()),
        value.compared() == value.combinations()
            ? Cell.Figure.NONE
            : new Cell.Figure(value.compared() + " of " + value.combinations(), value.compared()));
  }

  private static String answer(List<Effect> effects, CaseResult result) {
    StringBuilder answer = new StringBuilder();
    for (Effect.Weight weight : Effect.Weight.values()) {
      List<String> parameters =
          effects.stream().filter(each -> each.weight() == weight).map(Effect::parameter).toList();
      String lead =
          switch (weight) {
            case MATTERS -> "Matters: ";
            case SAME -> "The same within " + Amounts.percent(result.judge().margin()) + ": ";
            case UNDECIDED -> "Cannot tell: ";
          };
      if (!parameters.isEmpty()) {
        answer.append(lead).append(String.join(", ", parameters)).append(". ");
      }
    }
    return answer.toString();
  }

  private static List<String> notes(String answer, List<Row> rows, List<String> reversing) {
    List<String> notes = new ArrayList<>();
    notes.add(
        answer
            + "Each difference is averaged over the other parameters"
            + (rows.stream().allMatch(row -> row.combinations.text().isEmpty())
                ? "."
                : ", in those combinations where both it and its baseline have a valid figure."));
    if (!reversing.isEmpty()) {
      notes.add(
          "Better with some of the other settings and worse with others, so go by the contenders: "
              + String.join(", ", Words.firstFew(reversing, MOST_NAMED))
              + ".");
    }
    return notes;
  }
}
