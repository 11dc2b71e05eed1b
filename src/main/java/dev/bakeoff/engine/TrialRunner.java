package dev.bakeoff.engine;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.RunQueue;
import dev.bakeoff.process.scratch.Scratch;
import dev.bakeoff.process.signals.Interruption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Runs one trial of any kind, and sees to it that the result is about the contender and not about
 * Bakeoff's own troubles.
 *
 * @param clock nanoseconds, for the budget
 * @param quiet the moments for one case's sliced turns
 */
record TrialRunner(
    Interruption interruption, Progress progress, LongSupplier clock, QuietMoments quiet) {
  static final int MOST_REPEATS = 3;

  TrialRunner(Interruption interruption, Progress progress, LongSupplier clock) {
    this(
        interruption,
        progress,
        clock,
        new QuietMoments(RunQueue::isCrowded, interruption::sleep, clock));
  }

  /**
   * A trial during which Bakeoff was paused is done again, even if it failed, since the pause may
   * have used up a timeout. Only the last attempt is charged to the budget.
   */
  Trial run(CaseRun itsCase, int contender, int round, Turns turns) {
    return untilUnpaused(
            "a trial of " + itsCase.name(contender),
            () -> {
              long start = clock.getAsLong();
              Outcome outcome = itsCase.contenders().get(contender).measure(round, turns);
              return List.of(
                  new Trial(round, contender, (clock.getAsLong() - start) / 1e9, outcome));
            })
        .get(0);
  }

  /** One trial of each, in slices. A pause spoils the pairing, so the whole round is done again. */
  List<Trial> runInSlices(CaseRun itsCase, List<Integer> ids, int round, Shuffler shuffler) {
    List<Contender> contenders = ids.stream().map(itsCase.contenders()::get).toList();
    return untilUnpaused(
        "round " + round,
        () -> {
          List<Trial> trials = new ArrayList<>();
          for (SlicedRound.Result result :
              new SlicedRound(contenders, round, clock, quiet).run(shuffler)) {
            trials.add(
                new Trial(round, ids.get(trials.size()), result.seconds(), result.outcome()));
          }
          return trials;
        });
  }

  private List<Trial> untilUnpaused(String what, Supplier<List<Trial>> attempt) {
    for (int repeats = 0; ; repeats++) {
      interruption.check();
      int pausesBefore = interruption.pauses().count();
      List<Trial> trials = attempt.get();
      if (interruption.pauses().count() == pausesBefore) {
        return trials;
      }
      if (repeats == MOST_REPEATS) {
        return trials.stream()
            .map(trial -> trial.with(trial.outcome().withCaveat(paused(trial.round()))))
            .toList();
      }
      progress.notice(
          "Bakeoff was stopped, or the machine slept, during "
              + what
              + ", so that "
              + (trials.size() == 1 ? "trial" : "round")
              + " is done again.");
    }
  }

  /** Ends the run before a failure is recorded, if a full disk of Bakeoff's may be its cause. */
  static void requireFairFailure(Outcome outcome) {
    if (!outcome.ok()) {
      Scratch.requireRoom();
    }
  }

  private static Caveat paused(int round) {
    return CaveatCode.PAUSED.general(
        "Bakeoff was stopped, or the machine slept, in each of "
            + (MOST_REPEATS + 1)
            + " attempts at round "
            + round
            + ", so that trial includes a pause. Run it again where nothing suspends Bakeoff.");
  }
}
