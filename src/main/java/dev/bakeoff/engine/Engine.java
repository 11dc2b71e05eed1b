package dev.bakeoff.engine;

import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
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
  public void run(List<CaseRun> cases, Run earlier) {
    progress.studyStarted(earlier.study(), cases);
    for (int i = 0; i < cases.size() && !interruption.wasRequested(); i++) {
      if (!rule.isDone(earlier.cases().get(i), earlier.study())) {
        new CaseLoop(i, cases.get(i), earlier).run();
      }
    }
  }

  /** One case being run. */
  private final class CaseLoop {
    private final int index;
    private final CaseRun caseRun;
    private final CaseTotals totals;
    private final StudyHeader study;
    private final String primary;
    private final List<Caveat> observedEarlier;
    private final long seed;

    CaseLoop(int index, CaseRun caseRun, Run earlier) {
      this.index = index;
      this.caseRun = caseRun;
      this.totals = new CaseTotals(earlier.cases().get(index));
      this.study = earlier.study();
      this.primary = study.primaryOf(caseRun.header());
      Ending ending = earlier.cases().get(index).ending();
      this.observedEarlier = ending == null ? List.of() : ending.caveats();
      this.seed = earlier.provenance().seed();
    }

    void run() {
      Supplier<List<Caveat>> observed = observer.get();
      Ending.Reason reason;
      try {
        progress.caseStarted(index);
        reason = caseRun.header().interleaved() ? inRounds() : inBlocks();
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
      boolean inListedOrder = caseRun.comparesOutput();
      while (!totals.ranked().isEmpty()) {
        int rounds = totals.completeRounds();
        boolean midRound =
            totals.ranked().stream().anyMatch(contender -> totals.count(contender) > rounds);
        Optional<Ending.Reason> stop =
            midRound
                ? Optional.empty()
                : rule.check(
                    rounds,
                    totals.spentEach(),
                    () -> rule.isSettled(caseRun.header(), totals.trials(), study));
        if (stop.isPresent()) {
          return stop.get();
        }
        if (inListedOrder) {
          recallReference(totals.count(totals.ranked().get(0)) > rounds);
        }
        for (int contender : inListedOrder ? totals.ranked() : shuffled(totals.ranked(), rounds)) {
          if (totals.count(contender) == rounds) {
            runTrial(contender);
          }
        }
        inListedOrder = false;
        progress.roundEnded(totals.position(index, rule), totals.trials());
      }
      return Ending.Reason.NO_CONTENDERS;
    }

    private Ending.Reason inBlocks() {
      Ending.Reason reason = Ending.Reason.NO_CONTENDERS;
      if (caseRun.comparesOutput() && !totals.ranked().isEmpty()) {
        recallReference(totals.count(totals.ranked().get(0)) > 0);
      }
      for (int contender : totals.ranked()) {
        while (!totals.isOut(contender)) {
          Optional<Ending.Reason> stop =
              rule.check(totals.count(contender), totals.spent(contender), () -> false);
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
        int baseline = totals.ranked().get(0);
        measure(baseline, totals.count(baseline));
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
          .run(caseRun.contenders().get(contender), totals.name(contender), round);
    }

    private void runTrial(int contender) {
      Trial measured = measure(contender, totals.count(contender) + 1);
      Outcome outcome = measured.outcome();
      if (outcome.ok() && !outcome.has(primary)) {
        outcome =
            outcome.rejected(
                Status.FAILED, "the trial gave no value for the primary metric " + primary);
      }
      TrialRunner.requireFairFailure(outcome);
      Trial trial = new Trial(measured.round(), measured.contender(), measured.elapsed(), outcome);
      recorder.record(index, trial);
      totals.add(trial);
      progress.trialEnded(totals.position(index, rule));
    }
  }
}
