package dev.bakeoff.engine;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Order;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interrupted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Runs one case until its stopping rule is met, and records its trials. */
final class CaseLoop implements SlicePolicy.Pilots {
  private final Engine engine;
  private final TrialRunner runner;
  private final int index;
  private final CaseRun caseRun;
  private final CaseRecord earlier;
  private final CaseTotals totals;
  private final StudyHeader study;
  private final long seed;
  private final boolean extending;
  private final List<Caveat> caveats = new ArrayList<>();

  CaseLoop(Engine engine, int index, CaseRun caseRun, Run run, boolean extending) {
    this.extending = extending;
    this.engine = engine;
    this.runner = new TrialRunner(engine.interruption(), engine.progress(), engine.clock());
    this.index = index;
    this.caseRun = caseRun;
    this.earlier = run.cases().get(index);
    this.totals = new CaseTotals(earlier);
    this.study = run.study();
    this.seed = run.provenance().seed();
    if (earlier.ending() != null) {
      // What disturbed the trials before a resume still bears on the pooled result.
      caveats.addAll(earlier.ending().caveats());
    }
  }

  void run() {
    Supplier<List<Caveat>> observed = engine.observer().get();
    Ending.Reason reason;
    try {
      engine.progress().caseStarted(index);
      reason = caseRun.header().interleaved() ? inRounds(usesSlices()) : inBlocks();
    } catch (Interrupted e) {
      reason = Ending.Reason.INTERRUPTED;
    }
    caveats.addAll(observed.get());
    if (totals.ranked().size() > 1) {
      caveats.addAll(caseRun.guard().caveats());
    }
    ModelOutput model = caseRun.model();
    Map<String, String> outputs =
        new TreeMap<>(earlier.ending() == null ? Map.of() : earlier.ending().outputs());
    if (model != null && study.roundShard().isPresent()) {
      outputs.putAll(model.digests());
    }
    engine.recorder().record(index, new Ending(reason, caveats, slicesWouldApply(), outputs));
  }

  private boolean usesSlices() {
    Slicing slicing = caseRun.slicing();
    // Sliced and whole trials are not alike, so a resumed case goes on as it began.
    boolean begun = earlier.trials().stream().anyMatch(trial -> trial.outcome().ok());
    if (begun && earlier.order() == Order.SLICES) {
      return true;
    }
    if (slicing.wish() == Slicing.Wish.WHOLE_TRIALS) {
      return false;
    }
    Optional<String> obstacle =
        begun ? Optional.of("the run began with them") : slicing.policy().obstacle(this);
    if (obstacle.isPresent()) {
      String message = "Whole trials were used instead of slices, because " + obstacle.get() + ".";
      if (slicing.wish() == Slicing.Wish.ASKED) {
        String cost = totals.ranked().size() > 1 ? " They need more rounds to be as sharp." : "";
        caveats.add(CaveatCode.NOT_SLICED.general(message + cost));
      } else {
        engine.progress().notice(message);
      }
    }
    return obstacle.isEmpty();
  }

  private boolean slicesWouldApply() {
    if (caseRun.slicing().wish() != Slicing.Wish.WHOLE_TRIALS
        || totals.ranked().size() < 2
        || totals.completeRounds() == 0) {
      return false;
    }
    return caseRun
        .slicing()
        .policy()
        .wouldApply(totals.ranked().stream().map(this::outcomesOf).toList());
  }

  private List<Outcome> outcomesOf(int contender) {
    return totals.trials().stream()
        .filter(trial -> trial.contender() == contender)
        .map(Trial::outcome)
        .toList();
  }

  private Ending.Reason inRounds(boolean sliced) {
    // The baseline must give its output before any other can be checked against it.
    boolean inListedOrder = caseRun.comparesOutput();
    while (totals.isWorthMeasuring()) {
      int rounds = totals.completeRounds();
      List<Integer> due =
          totals.ranked().stream().filter(contender -> totals.count(contender) == rounds).toList();
      Optional<Ending.Reason> stop =
          due.size() < totals.ranked().size()
              ? Optional.empty()
              : engine
                  .rule()
                  .check(
                      rounds,
                      totals.spentEach(),
                      () -> engine.rule().isSettled(caseRun.header(), totals.trials(), study));
      if (stop.isPresent()) {
        return stop.get();
      }
      if (inListedOrder) {
        // If every shard began in the listed order, that order would bias the pooled rounds.
        inListedOrder = study.roundShard().isEmpty();
        recallReference(!inListedOrder || !due.contains(totals.ranked().get(0)));
      }
      int place = study.roundShard().map(shard -> shard.placeOf(rounds + 1)).orElse(rounds + 1);
      Shuffler shuffler = inListedOrder ? Shuffler.LISTED : Shuffler.forRound(seed, index, place);
      if (sliced) {
        inSlices(due, rounds + 1, shuffler).forEach(this::record);
      } else {
        for (int contender : shuffler.order(totals.ranked())) {
          if (due.contains(contender)) {
            record(whole(contender, rounds + 1));
          }
        }
      }
      inListedOrder = false;
      engine.progress().roundEnded(totals.position(index, engine.rule()), totals.trials());
    }
    return Ending.Reason.NO_CONTENDERS;
  }

  private Ending.Reason inBlocks() {
    Ending.Reason reason = Ending.Reason.NO_CONTENDERS;
    if (caseRun.comparesOutput() && !totals.ranked().isEmpty()) {
      recallReference(totals.count(totals.ranked().get(0)) > 0);
    }
    for (int contender : totals.ranked()) {
      while (!totals.isOut(contender) && totals.isWorthMeasuring()) {
        Optional<Ending.Reason> stop =
            engine.rule().check(totals.count(contender), totals.spent(contender), () -> false);
        if (stop.isPresent()) {
          reason = stop.get();
          break;
        }
        record(whole(contender, totals.count(contender) + 1));
      }
    }
    return reason;
  }

  /** After a resume the baseline's output is gone; an unrecorded trial brings it back. */
  private void recallReference(boolean needed) {
    if (needed) {
      int baseline = totals.ranked().get(0);
      whole(baseline, totals.count(baseline));
    }
  }

  private Trial whole(int contender, int round) {
    return alone(contender, round, Turns.WHOLE);
  }

  private Trial alone(int contender, int round, Turns turns) {
    engine.progress().trialStarted(contender);
    return caseRun
        .guard()
        .around(
            List.of(caseRun.name(contender)),
            () -> List.of(runner.run(caseRun, contender, round, turns)))
        .get(0);
  }

  private List<Trial> inSlices(List<Integer> contenders, int round, Shuffler shuffler) {
    List<String> names = contenders.stream().map(caseRun::name).toList();
    engine.progress().slicesStarted(contenders);

    return caseRun
        .guard()
        .around(names, () -> runner.runInSlices(caseRun, contenders, round, shuffler));
  }

  private void record(Trial measured) {
    Outcome outcome = measured.outcome();
    String primary = study.primaryOf(caseRun.header());
    if (outcome.ok() && !outcome.has(primary)) {
      outcome =
          outcome.rejected(
              Status.FAILED, "the trial gave no value for the primary metric " + primary);
    }
    TrialRunner.requireFairFailure(outcome);
    Trial trial = measured.with(extending ? outcome.with(Fact.EXTENSION, true) : outcome);
    engine.recorder().record(index, trial);
    totals.add(trial);
    engine.progress().trialEnded(totals.position(index, engine.rule()));
  }

  @Override
  public List<Outcome> whole() {
    List<Outcome> outcomes = new ArrayList<>();
    for (int contender : totals.ranked()) {
      Trial pilot = whole(contender, 1);
      if (pilot.outcome().ok()) {
        outcomes.add(pilot.outcome());
      } else {
        // A pilot's figures are not pooled, but a failure counts wherever it shows.
        record(pilot);
      }
    }
    return outcomes;
  }

  @Override
  public List<Outcome> eachAlone() {
    return totals.ranked().stream()
        .map(contender -> alone(contender, 1, Turns.PROBE).outcome())
        .toList();
  }

  @Override
  public List<Outcome> together() {
    return inSlices(totals.ranked(), 1, Shuffler.LISTED).stream().map(Trial::outcome).toList();
  }
}
