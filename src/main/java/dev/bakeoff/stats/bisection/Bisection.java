package dev.bakeoff.stats.bisection;

import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Run;
import dev.bakeoff.stats.CaseResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a bisection has found so far.
 *
 * @param followed the race between the ends in the case that is followed; null while none differs
 * @param races every race after the first, in the order they ran
 * @param broken by id, why each commit was stepped around
 * @param unfinished the spans that hold a change and have yet to be narrowed
 * @param rest the other spans of the range, which are level, in doubt, or part of the creep
 * @param casesInDoubt those whose ends may differ or not, and may be worse than the followed one
 * @param tasks what is still to do, the most important first
 */
public record Bisection(
    Answer answer,
    History range,
    @Nullable RaceResult followed,
    List<RaceResult> races,
    List<Culprit> culprits,
    @Nullable Creep creep,
    Map<String, String> broken,
    List<Span> unfinished,
    List<Span> rest,
    List<Integer> casesInDoubt,
    List<Task> tasks) {
  /** How it stands. */
  public enum Answer {
    /** There are culprits, and maybe a creep beside them. */
    STEPS,
    CREEP,
    NO_CHANGE,
    /** Races were left undone or in doubt, or the ends' difference did not show again. */
    CANNOT_TELL,
    /** No case works at both ends. */
    ENDS_BROKEN
  }

  /** Empty unless the run is a bisection. */
  public static Optional<Bisection> of(Run run) {
    BisectionRecord record = run.bisection();
    if (record == null) {
      return Optional.empty();
    }
    Ends ends =
        new Ends(run.cases().stream().map(each -> CaseResult.of(each, run.study())).toList());
    List<RaceResult> races =
        record.races().stream()
            .map(each -> RaceResult.of(CaseResult.of(each, run.study())))
            .toList();
    int played = 0;
    while (ends.followed().isEmpty() && played < races.size()) {
      ends.accept(races.get(played++));
    }
    return Optional.of(
        ends.followed().isEmpty()
            ? withoutDifference(record.range(), ends, races)
            : searched(record, ends, races, played));
  }

  private static Bisection withoutDifference(History range, Ends ends, List<RaceResult> races) {
    List<Integer> inDoubt = ends.inDoubt();
    // One case that stays in doubt spoils "no change", so the others are not worth the time.
    List<Task> tasks =
        inDoubt.stream()
            .limit(1)
            .map(
                index ->
                    new Task(
                        Task.Kind.COMPARE_ENDS,
                        index,
                        List.of(range.first(), range.last()),
                        range.commits().size() - 1))
            .toList();
    Answer answer =
        !inDoubt.isEmpty()
            ? Answer.CANNOT_TELL
            : ends.anyLevel() ? Answer.NO_CHANGE : Answer.ENDS_BROKEN;
    return new Bisection(
        answer, range, null, races, List.of(), null, Map.of(), List.of(), List.of(), inDoubt,
        tasks);
  }

  private static Bisection searched(
      BisectionRecord record, Ends ends, List<RaceResult> races, int played) {
    History range = record.range();
    int caseIndex = ends.followed().orElseThrow();
    RaceResult followed = ends.of(caseIndex);
    Leg whole = followed.legs().get(0);
    Map<String, String> broken = new LinkedHashMap<>();
    Search search =
        new Search(
            new Span(range, 0, range.commits().size() - 1, whole),
            record.histories(),
            caseIndex,
            broken);
    races.stream().skip(played).forEach(search::accept);

    List<Culprit> culprits = search.culprits();
    List<Task> tasks = search.tasks();
    Creep creep =
        Creep.of(
                search.rest(),
                culprits.isEmpty() ? whole : null,
                followed.result().judge().margin())
            .filter(unused -> tasks.isEmpty())
            .orElse(null);
    Answer answer =
        !tasks.isEmpty() || (culprits.isEmpty() && creep == null)
            ? Answer.CANNOT_TELL
            : culprits.isEmpty() ? Answer.CREEP : Answer.STEPS;
    return new Bisection(
        answer,
        range,
        followed,
        races,
        culprits,
        creep,
        broken,
        search.unfinished(),
        search.rest(),
        ends.inDoubt(),
        tasks);
  }
}
