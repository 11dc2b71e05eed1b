package dev.bakeoff.kind.load.slices;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.SlicedThroughput;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.generator.Phase;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Quantities;
import java.time.Duration;

/** The measured part of a closed loop's trial, in slices that take turns with other trials. */
public final class SlicedLoad {
  /** Servers are seldom set to close an idle connection sooner than this. */
  private static final Duration LONG_WAIT = Duration.ofMillis(900);

  private static final Duration TIME_TO_CLOSE = Duration.ofMillis(10);

  private final Generator generator;
  private final Pace pace;
  private final Turns turns;
  private final SliceLength length;
  private final boolean idempotent;
  private final Interruption interruption;

  public SlicedLoad(
      Generator generator,
      Pace pace,
      Turns turns,
      SliceLength length,
      boolean idempotent,
      Interruption interruption) {
    this.generator = generator;
    this.pace = pace;
    this.turns = turns;
    this.length = length;
    this.idempotent = idempotent;
    this.interruption = interruption;
  }

  /** Returns once all the round's slices are over. {@code warmup} is empty if there was none. */
  public Generator.Result run(Counts warmup, Runnable warmedUp) {
    Generator.Result result;
    try {
      length.note(generator, warmup.meanSeconds());
      result = pace.warmup().isZero() ? measure(warmedUp) : rewarmAndMeasure(warmedUp);
    } finally {
      length.forget(generator);
    }
    turns.finish();
    return result;
  }

  /** The server has rested while the others started, so its first slice is still warm-up. */
  private Generator.Result rewarmAndMeasure(Runnable warmedUp) {
    awaitTurn();
    Generator.Result result = generator.run(pace.lasting(nextLength()));
    return result.abortReason() != null ? result : measure(warmedUp);
  }

  private Generator.Result measure(Runnable warmedUp) {
    generator.startMeasuring();
    Generator.Tally tally = generator.newTally();
    SlicedThroughput throughput = new SlicedThroughput(pace.users());
    double seconds =
        pace.duration() == null ? Double.POSITIVE_INFINITY : Quantities.seconds(pace.duration());
    while (tally.seconds() < seconds && tally.requests() < pace.requests()) {
      awaitTurn();
      if (tally.seconds() == 0) {
        // Only now are all the round's servers up, so that their memory is measured alike.
        warmedUp.run();
      }
      Duration slice = nextLength();
      if (!tally.run(pace.slice(slice, tally.requests()), Phase.Purpose.LOAD)) {
        return tally.result();
      }
      // A count of requests may run out before the slice's time does.
      throughput.add(generator.shares(), pace.duration() == null ? 0 : Quantities.seconds(slice));
      length.note(generator, tally.meanSeconds());
    }
    return tally.result().withThroughput(throughput.perSecond());
  }

  private Duration nextLength() {
    Duration slice = length.get();
    Duration whole = pace.duration();
    return whole != null && whole.compareTo(slice) < 0 ? whole : slice;
  }

  private void awaitTurn() {
    long start = System.nanoTime();
    turns.await();
    interruption.check();
    if (!idempotent && System.nanoTime() - start > LONG_WAIT.toNanos()) {
      // A server that was stopped closes its expired connections only now. A request that met such
      // a close would count as an error, since it may not be sent again.
      interruption.sleep(TIME_TO_CLOSE);
    }
  }
}
