package dev.bakeoff.engine;

import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Question;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs the cases of a study and records each trial.
 *
 * @param clock nanoseconds, for the budget
 * @param observer starts watching the machine, and gives what it saw when the case ends
 */
public record Engine(
    StoppingRule rule,
    Recorder recorder,
    Progress progress,
    Interruption interruption,
    LongSupplier clock,
    Supplier<Supplier<List<Caveat>>> observer) {
  /**
   * Runs what {@code earlier} has not finished. Ctrl-C ends the current case and skips the rest.
   */
  public void run(List<Case> cases, Run earlier) {
    for (int i = 0; i < cases.size() && !interruption.wasRequested(); i++) {
      if (!rule.isDone(earlier.cases().get(i), earlier.question())) {
        new Race(i, cases.get(i), earlier).run();
      }
    }
  }

  /** One case being run. */
  private final class Race {
    private final int index;
    private final Case contest;
    private final Tally tally;
    private final Question question;
    private final String primary;
    private final List<Caveat> observedEarlier;
    private final long seed;

    Race(int index, Case contest, Run earlier) {
      this.index = index;
      this.contest = contest;
      this.tally = new Tally(earlier.cases().get(index));
      this.question = earlier.question();
      this.primary = question.primaryOf(contest.lineup());
      Ending ending = earlier.cases().get(index).ending();
      this.observedEarlier = ending == null ? List.of() : ending.caveats();
      this.seed = earlier.provenance().seed();
    }

    void run() {
      Supplier<List<Caveat>> observed = observer.get();
      Ending.Reason reason;
      try {
        progress.caseStarted(index);
        reason = contest.lineup().interleaved() ? inRounds() : inBlocks();
      } catch (Interrupted e) {
        reason = Ending.Reason.INTERRUPTED;
      }
      // What disturbed the trials before a resume still bears on the pooled result.
      recorder.record(
          index,
          new Ending(
              reason, Stream.concat(observedEarlier.stream(), observed.get().stream()).toList()));
    }

    private Ending.Reason inRounds() {
      // The baseline must give its output before any other can be checked against it.
      boolean inListedOrder = contest.comparesOutput();
      while (!tally.ranked().isEmpty()) {
        int rounds = tally.completeRounds();
        boolean midRound =
            tally.ranked().stream().anyMatch(contender -> tally.count(contender) > rounds);
        Optional<Ending.Reason> stop =
            midRound
                ? Optional.empty()
                : rule.check(
                    rounds,
                    tally.spentEach(),
                    () -> rule.isSettled(contest.lineup(), tally.trials(), question));
        if (stop.isPresent()) {
          return stop.get();
        }
        if (inListedOrder) {
          recallReference(tally.count(tally.ranked().get(0)) > rounds);
        }
        for (int contender : inListedOrder ? tally.ranked() : shuffled(tally.ranked(), rounds)) {
          if (tally.count(contender) == rounds) {
            runTrial(contender);
          }
        }
        inListedOrder = false;
        progress.roundEnded(tally.position(index, rule), tally.trials());
      }
      return Ending.Reason.NO_CONTENDERS;
    }

    private Ending.Reason inBlocks() {
      Ending.Reason reason = Ending.Reason.NO_CONTENDERS;
      if (contest.comparesOutput() && !tally.ranked().isEmpty()) {
        recallReference(tally.count(tally.ranked().get(0)) > 0);
      }
      for (int contender : tally.ranked()) {
        while (!tally.isOut(contender)) {
          Optional<Ending.Reason> stop =
              rule.check(tally.count(contender), tally.spent(contender), () -> false);
          if (stop.isPresent()) {
            reason = stop.get();
            break;
          }
          runTrial(contender);
        }
      }
      return reason;
    }

    /** After a resume the baseline's output is gone; an unrecorded trial brings it back. */
    private void recallReference(boolean needed) {
      if (needed) {
        int baseline = tally.ranked().get(0);
        measure(baseline, tally.count(baseline));
      }
    }

    /** Depends on the seed, the case and the round alone, so a resumed run keeps its order. */
    private List<Integer> shuffled(List<Integer> contenders, int round) {
      SplittableRandom random =
          new SplittableRandom(
              new SplittableRandom(seed).nextLong() + ((long) index << 32) + round);
      for (int i = contenders.size() - 1; i > 0; i--) {
        Collections.swap(contenders, i, random.nextInt(i + 1));
      }
      return contenders;
    }

    private Trial measure(int contender, int round) {
      return new TrialRunner(interruption, progress, clock)
          .run(contest.contenders().get(contender), tally.name(contender), round);
    }

    private void runTrial(int contender) {
      Trial measured = measure(contender, tally.count(contender) + 1);
      Outcome outcome = measured.outcome();
      if (outcome.ok() && !outcome.has(primary)) {
        outcome =
            outcome.rejected(
                Status.FAILED, "the trial gave no value for the primary metric " + primary);
      }
      TrialRunner.requireFairFailure(outcome);
      Trial trial = new Trial(measured.round(), measured.contender(), measured.elapsed(), outcome);
      recorder.record(index, trial);
      tally.add(trial);
      progress.trialEnded(tally.position(index, rule));
    }
  }
}
