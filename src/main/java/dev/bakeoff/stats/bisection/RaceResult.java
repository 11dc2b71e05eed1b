package dev.bakeoff.stats.bisection;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * What one race showed.
 *
 * @param commits the ids of its two or three commits, the oldest first
 * @param broken by id, why a commit gave no figure
 * @param legs from each commit to the next; none if one is broken
 */
public record RaceResult(
    CaseResult result, List<String> commits, Map<String, String> broken, List<Leg> legs) {
  /** Beside a leg that changed, one that is surely under this share of it is level. */
  private static final double SMALL_SHARE = 1.0 / 3;

  /** A ratio is sharp enough to report once its interval reaches only this share of it. */
  private static final double SHARP = 0.25;

  public static RaceResult of(CaseResult result) {
    List<ContenderResult> all = result.contenders().all();
    List<String> commits =
        all.stream()
            .map(
                each ->
                    requireNonNullElse(
                        each.header().settings().get(ContenderHeader.COMMIT), each.name()))
            .toList();
    Map<String, String> broken = new LinkedHashMap<>();
    for (int i = 0; i < all.size(); i++) {
      if (!all.get(i).ranked()) {
        broken.put(
            commits.get(i), requireNonNullElse(all.get(i).reason(), Words.of(all.get(i).status())));
      }
    }
    List<Leg> legs =
        IntStream.range(1, broken.isEmpty() ? all.size() : 0)
            .mapToObj(i -> Leg.between(result, all.get(i - 1), all.get(i)))
            .toList();
    return new RaceResult(
        result,
        commits,
        broken,
        result.forbiddingAWinner().isEmpty() ? judged(legs, result) : legs);
  }

  private static List<Leg> judged(List<Leg> legs, CaseResult result) {
    double margin = Math.log1p(result.judge().margin());
    Predicate<Leg> changed = leg -> leg.magnitude() > Math.max(margin, leg.sureReach());
    double largest = legs.stream().filter(changed).mapToDouble(Leg::magnitude).max().orElse(0);
    double tolerance = Math.max(margin, SMALL_SHARE * largest);
    // While no leg has changed, "level" is the whole answer, so an early look must be sure of it.
    boolean early = largest == 0 && result.record().endedBy(Ending.Reason.SETTLED);
    List<Leg> judged = new ArrayList<>();
    for (Leg leg : legs) {
      // One that looks like a step of its own is raced on, however small it is beside the other.
      boolean suspect = leg.magnitude() > Math.max(margin, leg.reach());
      boolean small = leg.magnitude() + (early ? leg.sureReach() : leg.reach()) <= tolerance;
      // A change of just the margin would never come clear of it, so a sharp estimate decides.
      boolean level = !suspect && (small || leg.reach() <= SHARP * margin);
      judged.add(
          leg.judged(
              changed.test(leg)
                  ? Leg.State.CHANGED
                  : level ? Leg.State.LEVEL : Leg.State.IN_DOUBT));
    }
    return judged;
  }

  /**
   * Whether it has had this many rounds, and needs no more. One with a broken commit needs none.
   */
  boolean isAnswered(int fewestRounds, boolean confirms) {
    return !broken.isEmpty()
        || (rounds() >= fewestRounds
            && !has(Leg.State.IN_DOUBT)
            && (!confirms
                || !has(Leg.State.CHANGED)
                || legs.get(0).reach() <= SHARP * legs.get(0).magnitude()));
  }

  public int rounds() {
    return result.record().trials().stream().mapToInt(Trial::round).max().orElse(0);
  }

  /**
   * Whether the search can go on from it. One that was broken off, or showed nothing, is run again.
   */
  public boolean counts() {
    return result.record().finished()
        && broken.isEmpty()
        && (has(Leg.State.CHANGED) || !has(Leg.State.IN_DOUBT));
  }

  boolean has(Leg.State state) {
    return legs.stream().anyMatch(leg -> leg.state() == state);
  }

  Map<String, String> parameters() {
    return result.header().parameters();
  }
}
