package dev.bakeoff.report;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.History;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Culprit;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A bisection's races after that of its ends: their figures, their caveats and their failures. */
public final class RaceListing {
  private static final int MOST_NAMED = 5;

  private RaceListing() {}

  public static Block.Listing of(Bisection bisection) {
    List<RaceResult> races = bisection.races();
    List<Integer> numbers = IntStream.rangeClosed(1, races.size()).boxed().toList();
    return new Block.Listing(
        "Each commit against the one before it in its race",
        Table.of(
            Column.of("race", Role.FIGURE, numbers, it -> Cells.count(it)),
            Column.of("case", Role.NAME, races, it -> new Cell.Name(CaseLabels.text(it.result()))),
            Column.of("commits", Role.NAME, races, it -> new Cell.Name(commits(it))),
            Column.of("second", Role.FIGURE, races, it -> leg(it, 0)),
            Column.of("third", Role.FIGURE, races, it -> leg(it, 1)),
            Column.of("rounds", Role.FIGURE, races, it -> Cells.count(it.rounds())),
            Column.of("notes", Role.NAME, races, it -> new Cell.Name(notes(it)))),
        List.of());
  }

  private static Cell leg(RaceResult race, int place) {
    return race.legs().stream()
        .skip(place)
        .findFirst()
        .map(Leg::comparison)
        .map(Cells::ratio)
        .orElse(Cell.Figure.NONE);
  }

  private static String notes(RaceResult race) {
    boolean inDoubt = race.legs().stream().anyMatch(leg -> leg.state() == Leg.State.IN_DOUBT);
    return Stream.concat(
            Stream.of(
                failures(race),
                !race.result().record().finished() ? "unfinished" : inDoubt ? "in doubt" : ""),
            race.result().doubts().stream().map(Caveat::code).distinct())
        .filter(note -> !note.isEmpty())
        .collect(joining("; "));
  }

  static String commits(RaceResult race) {
    return race.commits().stream().map(History::shortened).collect(joining(", "));
  }

  static String failures(RaceResult race) {
    return String.join("; ", failures(race.broken()));
  }

  /** The commits that share a reason share a line. */
  private static List<String> failures(Map<String, String> broken) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    broken.forEach(
        (commit, reason) ->
            byReason
                .computeIfAbsent(reason.lines().findFirst().orElse(""), it -> new ArrayList<>())
                .add(History.shortened(commit)));
    return byReason.entrySet().stream()
        .map(
            it -> String.join(", ", Words.firstFew(it.getValue(), MOST_NAMED)) + ": " + it.getKey())
        .toList();
  }

  /** The commits that were stepped around, and each sort of caveat once. */
  public static List<Remark> remarks(Bisection bisection, List<CaseResult> ends) {
    List<Remark> remarks = new ArrayList<>();
    if (!bisection.broken().isEmpty()) {
      String count = Words.count(bisection.broken().size(), "broken commit");
      String reasons = String.join("; ", Words.firstFew(failures(bisection.broken()), MOST_NAMED));
      remarks.add(new Remark(Remark.Kind.NOTE, "Stepped around " + count + " (" + reasons + ")."));
    }
    // A culprit's own race comes first, so that its caveats are the ones that are given in full.
    List<CaseResult> races =
        Stream.concat(bisection.culprits().stream().map(Culprit::race), bisection.races().stream())
            .filter(race -> race.broken().isEmpty())
            .distinct()
            .map(RaceResult::result)
            .toList();
    Map<String, List<CaseResult>> atEnds = Flaws.casesByCode(ends);
    Flaws.casesByCode(races)
        .forEach((code, having) -> remarks.add(caveat(code, having, atEnds.containsKey(code))));
    DisturbanceNote.ofAll(races)
        .filter(unused -> DisturbanceNote.ofAll(ends).isEmpty())
        .ifPresent(note -> remarks.add(new Remark(Remark.Kind.NOTE, note)));
    return remarks;
  }

  private static Remark caveat(String code, List<CaseResult> having, boolean endsHaveIt) {
    Caveat first =
        having.get(0).doubts().stream()
            .filter(it -> it.code().equals(code))
            .findFirst()
            .orElseThrow();
    return new Remark(
        Remark.Kind.CAVEAT,
        code
            + (first.contender() == null ? "" : " (" + first.contender() + ")")
            + ", in the race of "
            + String.join(", ", having.get(0).header().names())
            + (having.size() == 1 ? "" : " and in " + (having.size() - 1) + " more")
            + (endsHaveIt && first.contender() == null
                ? ", as at the ends."
                : ": " + first.message()));
  }
}
