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
import dev.bakeoff.model.Timing;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interrupted;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one case, in one visit or several, until its stopping rule is met, and records it. */
final class CaseLoop implements SlicePolicy.Pilots {
  private final Engine engine;
  private final TimeLimit limit;
  private final TrialRunner runner;
  private final Pace pace;
  private final int index;
  private final CaseRun caseRun;
  private final CaseRecord earlier;
  private final CaseTotals totals;
  private final Dropping dropping;
  private final StudyHeader study;
  private final long seed;
  private final boolean extending;
  private final List<Caveat> caveats = new ArrayList<>();
  private @Nullable Boolean sliced;
  private @Nullable Supplier<List<Caveat>> observed;
  private boolean lacksReference;
  private boolean begun;
  private boolean open = true;

  /** Gives up a visit between two trials. */
  private static final class TimeIsUp extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  CaseLoop(Engine engine, int index, CaseRun caseRun, Run run, boolean extending) {
    this.extending = extending;
    this.engine = engine;
    this.limit = engine.timeLimit();
    this.runner = new TrialRunner(engine.interruption(), engine.progress(), engine.clock());
    this.index = index;
    this.caseRun = caseRun;
    this.earlier = run.cases().get(index);
    this.totals = new CaseTotals(earlier);
    this.pace = new Pace(limit, totals);
    this.study = run.study();
    this.dropping = new Dropping(engine.rule(), caseRun.header(), study, totals);
    this.seed = run.provenance().seed();
    this.lacksReference = caseRun.comparesOutput();
    if (earlier.ending() != null) {
      // What disturbed the trials before a resume still bears on the pooled result.
      caveats.addAll(earlier.ending().caveats());
      caveats.removeIf(caveat -> caveat.is(CaveatCode.TOO_FEW_ROUNDS));
    }
  }

  /** Runs until the case ends, the visit is over, or the study's time is up. */
  void run(Visit visit) {
    if (observed == null) {
      observed = engine.observer().get();
    }
    Optional<Ending.Reason> reason;
    try {
      engine.progress().caseStarted(position());
      pace.visitStarted();
      reason = caseRun.header().interleaved() ? inRounds(visit) : inBlocks(visit);
    } catch (Interrupted e) {
      reason = Optional.of(Ending.Reason.INTERRUPTED);
    } catch (TimeIsUp e) {
      reason = Optional.empty();
    }
    // A grouped case's visits are too short to judge the machine by, so it is watched throughout.
    if (!isGrouped()) {
      stopObserving();
    }
    reason.ifPresent(this::end);
  }

  private void stopObserving() {
    for (Caveat seen : observed == null ? List.<Caveat>of() : observed.get()) {
      if (caveats.stream().noneMatch(caveat -> caveat.code().equals(seen.code()))) {
        caveats.add(seen);
      }
    }
    observed = null;
  }

  boolean isGrouped() {
    return caseRun.grouped();
  }

  int rounds() {
    return totals.completeRounds();
  }

  /** Whether a visit would give it a round. Its fewest are begun however little time is left. */
  boolean isDueForRound() {
    return rounds() < engine.rule().minRounds() || hasTimeForRound();
  }

  /** Whether the case has yet to end. */
  boolean isOpen() {
    return open;
  }

  /** How many trials it lacks of its fewest rounds. */
  long missingTrials() {
    return totals.running().stream()
        .mapToLong(contender -> Math.max(0, engine.rule().minRounds() - totals.count(contender)))
        .sum();
  }

  OptionalDouble secondsPerTrial() {
    return pace.secondsPerTrial();
  }

  /** It is 0 before the first. */
  double secondsPerRound() {
    return secondsPerTrial().orElse(0) * totals.running().size();
  }

  /** Whether another round as long as the last would end within the time limit. */
  boolean hasTimeForRound() {
    return secondsPerRound() <= limit.left();
  }

  /** Records that the study has stopped while this case was open. */
  void leaveOpen(Ending.Reason reason) {
    // A case that was to be extended, and got nothing more, is still what it was.
    if (!begun && (earlier.finished() || reason == Ending.Reason.INTERRUPTED)) {
      return;
    }
    // A bisection has no gate or shards, and says itself how to go on.
    if (reason == Ending.Reason.CUT_SHORT
        && missingTrials() > 0
        && engine.rule().question() == null) {
      caveats.add(
          CaveatCode.TOO_FEW_ROUNDS.general(
              "The time limit ran out before this case had its fewest rounds, so it passes no gate."
                  + " Finish it with --resume, or run fewer cases at a time with --filter or"
                  + " --shard."));
    }
    end(reason);
  }

  private void end(Ending.Reason reason) {
    open = false;
    stopObserving();
    if (begun && totals.ranked().size() > 1) {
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
    boolean resumed = earlier.trials().stream().anyMatch(trial -> trial.outcome().ok());
    if (resumed && earlier.order() == Order.SLICES) {
      return true;
    }
    if (slicing.wish() == Slicing.Wish.WHOLE_TRIALS) {
      return false;
    }
    Optional<String> obstacle =
        resumed ? Optional.of("the run began with them") : slicing.policy().obstacle(this);
    if (obstacle.isPresent()) {
      String message = "Whole trials were used instead of slices, because " + obstacle.get() + ".";
      boolean hasRivals = totals.ranked().size() > 1;
      if (slicing.wish() == Slicing.Wish.ASKED) {
        String cost = hasRivals ? " They need more rounds to be as sharp." : "";
        caveats.add(CaveatCode.NOT_SLICED.general(message + cost));
      } else if (hasRivals && !isGrouped()) {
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

  /** Returns why the case ends, or nothing if it only pauses. */
  private Optional<Ending.Reason> inRounds(Visit visit) {
    double start = limit.spent();
    if (sliced == null) {
      sliced = usesSlices();
    }
    while (totals.isWorthMeasuring()) {
      dropping.review();
      int rounds = totals.completeRounds();
      List<Integer> due =
          totals.running().stream().filter(contender -> totals.count(contender) == rounds).toList();
      Optional<Ending.Reason> stop =
          !totals.isBetweenRounds()
              ? Optional.empty()
              : engine
                  .rule()
                  .check(
                      rounds,
                      totals.spentEach(),
                      () -> engine.rule().isSettled(caseRun.header(), totals.trials(), study));
      if (stop.isPresent() || visit.isOver(rounds, limit.spent() - start) || !isDueForRound()) {
        return stop;
      }
      Shuffler shuffler = orderOf(rounds + 1, due);
      pace.time(() -> runRound(rounds + 1, due, shuffler));
      engine.progress().roundEnded(position(), totals.trials());
      visit.afterRound().run();
    }
    return Optional.of(Ending.Reason.NO_CONTENDERS);
  }

  /** The baseline must give its output before any other can be checked against it. */
  private Shuffler orderOf(int round, List<Integer> due) {
    if (lacksReference) {
      // If every shard began in the listed order, that order would bias the pooled rounds.
      boolean listed = study.roundShard().isEmpty();
      recallReference(!listed || !due.contains(totals.ranked().get(0)));
      if (listed) {
        return Shuffler.LISTED;
      }
    }
    // Shards take their orders in whole blocks, so that each machine's rounds are balanced.
    int block = (round - 1) / Shuffler.BLOCK + 1;
    int inStudy = study.roundShard().map(shard -> shard.placeOf(block)).orElse(block);
    int place = round + (inStudy - block) * Shuffler.BLOCK;
    return Shuffler.forRound(seed, index, place);
  }

  private void runRound(int round, List<Integer> due, Shuffler shuffler) {
    if (Boolean.TRUE.equals(sliced)) {
      inSlices(due, round, shuffler).forEach(this::record);
      return;
    }
    for (int contender : shuffler.order(totals.ranked())) {
      if (due.contains(contender)) {
        record(whole(contender, round));
      }
    }
  }

  /** Like {@link #inRounds}. Each contender's block has an equal part of the visit. */
  private Optional<Ending.Reason> inBlocks(Visit visit) {
    Ending.Reason reason = Ending.Reason.NO_CONTENDERS;
    boolean paused = false;
    List<Integer> contenders = totals.ranked();
    if (lacksReference && !contenders.isEmpty()) {
      recallReference(totals.count(contenders.get(0)) > 0);
    }
    for (int contender : contenders) {
      double start = limit.spent();
      while (!totals.isOut(contender) && totals.isWorthMeasuring()) {
        int done = totals.count(contender);
        Optional<Ending.Reason> stop =
            engine.rule().check(done, totals.spent(contender), () -> false);
        if (stop.isPresent()) {
          reason = stop.get();
          break;
        }
        if (visit.isOver(done, (limit.spent() - start) * contenders.size())) {
          paused = true;
          break;
        }
        pace.time(() -> record(whole(contender, done + 1)));
        visit.afterRound().run();
      }
    }
    return paused && totals.isWorthMeasuring() ? Optional.empty() : Optional.of(reason);
  }

  /** After a resume the baseline's output is gone; an unrecorded trial brings it back. */
  private void recallReference(boolean needed) {
    if (needed) {
      int baseline = totals.ranked().get(0);
      whole(baseline, totals.count(baseline));
    }
    lacksReference = false;
  }

  private Trial whole(int contender, int round) {
    return alone(contender, round, Turns.WHOLE);
  }

  private Trial alone(int contender, int round, Turns turns) {
    beforeTrial();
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
    beforeTrial();
    engine.progress().slicesStarted(contenders);
    return caseRun
        .guard()
        .around(names, () -> runner.runInSlices(caseRun, contenders, round, shuffler));
  }

  /** Every trial passes here, pilots too, so the time limit is never overrun by more than one. */
  private void beforeTrial() {
    if (limit.isUp()) {
      throw new TimeIsUp();
    }
    begun = true;
  }

  private Progress.Position position() {
    return pace.withBuilds(totals.position(index, engine.rule()));
  }

  private void record(Trial measured) {
    Outcome outcome = measured.outcome();
    String primary = study.primaryOf(caseRun.header());
    if (outcome.ok() && !outcome.has(primary)) {
      String why =
          Timing.needsEvents(primary)
              ? ", since no reply was a stream with such events. Ask the server to stream"
                  + " text/event-stream or JSON lines, or compare first_byte_p50"
              : "";
      outcome =
          outcome.rejected(
              Status.FAILED, "the trial gave no value for the primary metric " + primary + why);
    }
    TrialRunner.requireFairFailure(outcome);
    outcome = dropping.noted(outcome);
    Trial trial = measured.with(extending ? outcome.with(Fact.EXTENSION, true) : outcome);
    engine.recorder().record(index, trial);
    totals.add(trial);
    engine.progress().trialEnded(position());
  }

  @Override
  public List<Outcome> whole() {
    List<Trial> pilots = new ArrayList<>();
    for (int contender : totals.ranked()) {
      Trial pilot = whole(contender, 1);
      if (pilot.outcome().ok()) {
        pilots.add(pilot);
      } else {
        // A pilot's figures are not pooled, but a failure counts wherever it shows.
        record(pilot);
      }
    }
    if (!totals.isWorthMeasuring()) {
      // No round will follow, so these are the only figures of those that work.
      pilots.forEach(this::record);
    }
    return pilots.stream().map(Trial::outcome).toList();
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
