package dev.bakeoff.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.signals.Interrupted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one trial of each of some contenders together. It starts them one after another, gives them
 * slices in shuffled turns until all have finished, and then lets them end in the listed order, so
 * that the baseline's output is there first.
 */
final class SlicedRound {
  /** A round is crowded if more than this share of its turns could not wait for quiet. */
  private static final double MOST_CROWDED = 0.1;

  private enum Stage {
    NOT_STARTED,
    WANTS_SLICE,
    FINISHED,
    ENDED
  }

  private final List<Participant> participants = new ArrayList<>();
  private final Semaphore backToRound = new Semaphore(0);
  private final int round;
  private final LongSupplier clock;
  private final QuietMoments quiet;
  private QuietMoments.Tally tally = QuietMoments.Tally.NONE;
  private @Nullable Throwable trouble;

  /** What one trial gave, and how much of the round's time it took. */
  record Result(Outcome outcome, double seconds) {}

  SlicedRound(List<Contender> contenders, int round, LongSupplier clock, QuietMoments quiet) {
    this.round = round;
    this.clock = clock;
    this.quiet = quiet;
    contenders.forEach(contender -> participants.add(new Participant(contender)));
  }

  /**
   * The results in the listed order. If any trial throws, the others are ended before it is
   * rethrown.
   */
  List<Result> run(Shuffler shuffler) {
    List<Participant> active = new ArrayList<>(participants);
    // The first turn only starts and warms the trials, so it needs no quiet.
    takeTurn(active, shuffler);
    try {
      while (!active.isEmpty() && trouble == null) {
        tally = tally.plus(quiet.run(() -> takeTurn(active, shuffler)));
      }
    } catch (Interrupted e) {
      trouble = e;
    }
    for (Participant participant : participants) {
      while (participant.stage == Stage.WANTS_SLICE || participant.stage == Stage.FINISHED) {
        participant.resume();
      }
    }
    if (trouble instanceof RuntimeException exception) {
      throw exception;
    }
    if (trouble instanceof Error error) {
      throw error;
    }
    return participants.stream().map(this::resultOf).toList();
  }

  private void takeTurn(List<Participant> active, Shuffler shuffler) {
    for (Participant participant : shuffler.order(active)) {
      if (trouble == null) {
        participant.resume();
      }
    }
    active.removeIf(participant -> participant.stage != Stage.WANTS_SLICE);
  }

  private Result resultOf(Participant participant) {
    Outcome outcome = requireNonNull(participant.outcome).with(Fact.SLICES, participant.slices);
    // The trials waited together, so each is charged a part.
    double waited = tally.waitedNanos() / 1e9 / participants.size();
    if (waited > 0) {
      outcome = outcome.with(Fact.WAITED_FOR_QUIET, waited);
    }
    if ((double) tally.crowdedNanos() > MOST_CROWDED * (double) tally.allNanos()) {
      outcome = outcome.with(Fact.CROWDED, true);
    }
    return new Result(outcome, participant.nanos / 1e9 + waited);
  }

  /** One trial, on a thread that runs only between {@link #resume} and its next pause. */
  private final class Participant implements Turns {
    private final Contender contender;
    private final Semaphore toTrial = new Semaphore(0);
    private Stage stage = Stage.NOT_STARTED;
    private @Nullable Outcome outcome;
    private long nanos;
    private int slices;

    Participant(Contender contender) {
      this.contender = contender;
    }

    void resume() {
      long start = clock.getAsLong();
      if (stage == Stage.NOT_STARTED) {
        Background.THREADS.execute(this::measure);
      } else {
        toTrial.release();
      }
      backToRound.acquireUninterruptibly();
      nanos += clock.getAsLong() - start;
    }

    private void measure() {
      try {
        outcome = contender.measure(round, this);
      } catch (RuntimeException | Error e) {
        trouble = requireNonNullElse(trouble, e);
      } finally {
        stage = Stage.ENDED;
        backToRound.release();
      }
    }

    @Override
    public boolean areSliced() {
      return true;
    }

    @Override
    public void needQuiet() {
      quiet.need();
    }

    @Override
    public void await() {
      pause(Stage.WANTS_SLICE);
      slices++;
    }

    @Override
    public void finish() {
      pause(Stage.FINISHED);
    }

    private void pause(Stage next) {
      if (trouble == null) {
        stage = next;
        backToRound.release();
        toTrial.acquireUninterruptibly();
      }
      if (trouble != null) {
        throw new Interrupted();
      }
    }
  }
}
