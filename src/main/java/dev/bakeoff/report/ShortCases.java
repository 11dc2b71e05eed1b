package dev.bakeoff.report;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.Optional;

/** Names the cases that did not get their fewest rounds within the time limit. */
public final class ShortCases {
  private static final int MOST_NAMED = 20;

  private ShortCases() {}

  public static Optional<String> sentence(List<CaseResult> cases) {
    List<String> named =
        cases.stream()
            .filter(each -> !each.header().label().isEmpty())
            .filter(
                each ->
                    each.caveats().stream()
                        .anyMatch(caveat -> caveat.is(CaveatCode.TOO_FEW_ROUNDS)))
            .map(
                each ->
                    CaseLabels.text(each)
                        + " has "
                        + Words.count(each.contenders().rounds(), "round"))
            .toList();
    return named.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "The time limit left "
                + Words.count(named.size(), "case")
                + " with too few rounds: "
                + String.join("; ", Words.firstFew(named, MOST_NAMED))
                + ".");
  }
}
