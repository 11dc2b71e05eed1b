package dev.bakeoff.stats.bisection;

import dev.bakeoff.stats.CaseResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The races between the two ends of the range, one for each case, and the case to follow. */
public final class Ends {
  private final List<RaceResult> byCase;

  Ends(List<CaseResult> cases) {
    byCase = new ArrayList<>(cases.stream().map(RaceResult::of).toList());
  }

  /**
   * When a case has had enough rounds: once it has an answer, or is surely not as bad as another.
   * It remembers the worst case that it has seen.
   */
  public static Predicate<CaseResult> question(int fewestRounds) {
    double[] surelyWorse = {0};
    return result -> {
      RaceResult race = RaceResult.of(result);
      if (race.legs().isEmpty() || race.rounds() < fewestRounds) {
        return race.legs().isEmpty();
      }
      Leg leg = race.legs().get(0);
      if (leg.state() == Leg.State.CHANGED) {
        surelyWorse[0] = Math.max(surelyWorse[0], leg.worsening() - leg.reach());
      }
      return leg.state() != Leg.State.IN_DOUBT
          || (surelyWorse[0] > 0 && leg.worsening() + leg.reach() < surelyWorse[0]);
    };
  }

  /** Takes a later race of a case in place of its first. */
  void accept(RaceResult race) {
    if (race.counts()) {
      byCase.replaceAll(old -> old.parameters().equals(race.parameters()) ? race : old);
    }
  }

  RaceResult of(int caseIndex) {
    return byCase.get(caseIndex);
  }

  /** The case that got worst or, if none got worse, the one that improved most. */
  Optional<Integer> followed() {
    return those(Leg.State.CHANGED)
        .max(
            Comparator.comparing((Integer i) -> legOf(i).worsening() > 0)
                .thenComparing(i -> legOf(i).magnitude()));
  }

  /** The cases in doubt that may be worse than any that is followed, the most suspicious first. */
  List<Integer> inDoubt() {
    double worst =
        followed().map(i -> Math.max(0, legOf(i).worsening())).orElse(Double.NEGATIVE_INFINITY);
    return those(Leg.State.IN_DOUBT)
        .filter(i -> legOf(i).worsening() + legOf(i).reach() > worst)
        .sorted(Comparator.comparing(i -> -legOf(i).worsening()))
        .toList();
  }

  boolean anyLevel() {
    return those(Leg.State.LEVEL).findAny().isPresent();
  }

  private Stream<Integer> those(Leg.State state) {
    return IntStream.range(0, byCase.size())
        .filter(i -> !byCase.get(i).legs().isEmpty())
        .filter(i -> (byCase.get(i).counts() ? legOf(i).state() : Leg.State.IN_DOUBT) == state)
        .boxed();
  }

  private Leg legOf(int caseIndex) {
    return byCase.get(caseIndex).legs().get(0);
  }
}
