package dev.bakeoff.bisect;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.RaceListing;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.stats.bisection.Task;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tells the user what each race showed, which comes next, and about how long the rest will take.
 */
public final class Commentary {
  private final Consumer<String> lines;

  /** When the bisection began and, once the ends are measured, when the races after them did. */
  private long start = System.nanoTime();

  private int racesSeen = -1;
  private int racesTimed;
  private boolean namedCase;

  public Commentary(Consumer<String> lines) {
    this.lines = lines;
  }

  void started(History range, boolean resumed) {
    lines.accept(
        (resumed ? "Going on with " : "Racing the ends of ")
            + range.name()
            + ", which has "
            + Words.count(range.commits().size() - 1, "commit")
            + ".");
  }

  void update(Run run, Bisection bisection, List<Task> due) {
    List<RaceResult> races = bisection.races();
    if (racesSeen >= 0 && races.size() > racesSeen) {
      lines.accept("  " + outcomeOf(races.get(races.size() - 1)));
    }
    racesSeen = races.size();
    RaceResult followed = bisection.followed();
    if (followed != null && !namedCase) {
      namedCase = true;
      // The report gives the ends an interval of its own, as it does any run that stopped early.
      Comparison ends = requireNonNull(followed.legs().get(0).comparison());
      lines.accept(
          "  The newer end is "
              + Difference.of(ends).words()
              + (run.cases().size() > 1
                  ? ". Following " + CaseLabels.text(followed.result()) + "."
                  : "."));
    }
    if (!due.isEmpty() && due.get(0).kind() != Task.Kind.ENTER_MERGE) {
      double secondsPerRace = secondsPerRace(run, due.get(0));
      lines.accept(
          purposeOf(due.get(0), run)
              + "; about "
              + Amounts.roughly(secondsPerRace * due.stream().mapToInt(Task::racesLeft).sum())
              + " to go.");
    }
  }

  /**
   * The mean of the races so far. The first is judged by the ends, which had two builds and all the
   * cases, where it has one build, and three commits in one case.
   */
  private double secondsPerRace(Run run, Task next) {
    double spent = (System.nanoTime() - start) / 1e9;
    if (racesTimed++ > 0) {
      return spent / (racesTimed - 1);
    }
    start = System.nanoTime();
    double builds =
        Math.max(0, spent - run.cases().stream().mapToDouble(Commentary::seconds).sum());
    return builds / 2 + 1.5 * seconds(run.cases().get(next.caseIndex()));
  }

  private static double seconds(CaseRecord record) {
    return record.trials().stream().mapToDouble(Trial::elapsed).sum();
  }

  private static String purposeOf(Task task, Run run) {
    List<String> ids = task.commits().stream().map(History.Entry::shortId).toList();
    String label = CaseLabels.text(run.cases().get(task.caseIndex()).header());
    return switch (task.kind()) {
      case SPLIT -> task.suspects() + " commits left: racing " + ids.get(1) + " against both ends";
      case CONFIRM -> "Confirming " + ids.get(1) + " against " + ids.get(0);
      default ->
          "Seeing whether "
              + ids.get(0)
              + " and "
              + ids.get(1)
              + " differ"
              + (label.isEmpty() ? "" : " at " + label);
    };
  }

  private static String outcomeOf(RaceResult race) {
    if (!race.broken().isEmpty()) {
      return "broken at " + RaceListing.failures(race);
    }
    List<String> legs = race.legs().stream().map(Commentary::figureOf).toList();
    return (legs.size() == 1
            ? legs.get(0)
            : "up to it " + legs.get(0) + ", after it " + legs.get(1))
        + " in "
        + Words.count(race.rounds(), "round");
  }

  private static String figureOf(Leg leg) {
    Comparison comparison = leg.comparison();
    return (comparison == null ? "no figure" : Difference.of(comparison).cell())
        + (leg.state() == Leg.State.IN_DOUBT ? " (in doubt)" : "");
  }
}
