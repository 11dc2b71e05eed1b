package dev.bakeoff.report;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Commit;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Culprit;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A bisection's races after that of its ends: their figures, their caveats and their failures. */
public final class RaceListing {
  private static final int MOST_NAMED = 5;
  private static final int WIDEST_REASON = 200;

  private RaceListing() {}

  /** The leg of a race that begins at the commit in this place. */
  private record Row(int number, RaceResult race, int place) {
    Cell commit(int later) {
      return new Cell.Name(Commit.abbreviated(race.commits().get(place + later)));
    }

    Optional<Leg> leg() {
      return race.legs().stream().skip(place).findFirst();
    }

    Cell change() {
      return leg().map(Leg::comparison).map(Cells::ratio).orElse(Cell.Figure.NONE);
    }

    Cell finding() {
      String state = leg().map(it -> Words.of(it.state()).replace('_', ' ')).orElse("broken");
      return new Cell.Verdict(
          race.result().record().finished() ? state : "unfinished", Standing.NONE);
    }
  }

  /** A row for each leg. */
  public static Block.Listing of(Bisection bisection) {
    List<Row> rows = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (int number = 1; number <= bisection.races().size(); number++) {
      RaceResult race = bisection.races().get(number - 1);
      for (int place = 0; place < race.commits().size() - 1; place++) {
        rows.add(new Row(number, race, place));
      }
      if (!race.broken().isEmpty()) {
        notes.add("In race " + number + ", " + failures(race));
      }
    }
    return new Block.Listing(
        "From commit to commit",
        Table.of(
            Column.of("race", Role.NAME, rows, it -> new Cell.Name(Integer.toString(it.number))),
            Column.of(
                "case", Role.NAME, rows, it -> new Cell.Name(CaseLabels.text(it.race.result()))),
            Column.of("from", Role.NAME, rows, it -> it.commit(0)),
            Column.of("to", Role.NAME, rows, it -> it.commit(1)),
            Column.of("change", Role.FIGURE, rows, Row::change),
            Column.of("rounds", Role.FIGURE, rows, it -> Cells.count(it.race.rounds())),
            Column.of("finding", Role.VERDICT, rows, Row::finding)),
        notes);
  }

  static String commits(RaceResult race) {
    return race.commits().stream().map(Commit::abbreviated).collect(joining(", "));
  }

  public static String failures(RaceResult race) {
    return String.join("; ", failures(race.broken()));
  }

  /** The commits that share a reason share a line. */
  private static List<String> failures(Map<String, String> broken) {
    Map<String, List<String>> byReason = new LinkedHashMap<>();
    broken.forEach(
        (commit, reason) ->
            byReason
                .computeIfAbsent(
                    Text.cut(reason.lines().findFirst().orElse(""), WIDEST_REASON),
                    it -> new ArrayList<>())
                .add(Commit.abbreviated(commit)));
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
    Map<String, List<CaseResult>> byCode = Flaws.casesByCode(races);
    // Most commits have nothing to do with the study, so this is a surprise only in a culprit.
    byCode.computeIfPresent(
        CaveatCode.CHANGES_UNREAD.word(),
        (code, having) ->
            races.indexOf(having.get(0)) < bisection.culprits().size()
                ? having.subList(0, 1)
                : null);
    byCode.forEach((code, having) -> remarks.add(caveat(code, having, atEnds.containsKey(code))));
    DisturbanceNote.ofAll(races)
        .filter(unused -> DisturbanceNote.ofAll(ends).isEmpty())
        .ifPresent(note -> remarks.add(new Remark(Remark.Kind.NOTE, note)));
    return remarks;
  }

  private static Remark caveat(String code, List<CaseResult> having, boolean endsHaveIt) {
    Caveat first = Flaws.firstOf(code, having);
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
