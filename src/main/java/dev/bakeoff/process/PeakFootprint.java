package dev.bakeoff.process;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Samples the memory of process trees, using at most a twentieth of one core. */
public final class PeakFootprint {
  private static final int REST_PER_WORK = 19;

  private final AtomicLong pss = new AtomicLong();
  private final AtomicLong rss = new AtomicLong();
  private final Supplier<List<Integer>> roots;
  private final Background.Repeater repeater;

  public PeakFootprint(Supplier<List<Integer>> roots, Duration interval) {
    this.roots = roots;
    repeater =
        new Background.Repeater(
            interval,
            () -> {
              long start = System.nanoTime();
              sample();
              return Math.max(interval.toNanos(), REST_PER_WORK * (System.nanoTime() - start));
            });
  }

  public void sample() {
    Proc.Footprint now = Proc.footprint(Proc.trees(roots.get()));
    pss.accumulateAndGet(now.pss(), Math::max);
    rss.accumulateAndGet(now.rss(), Math::max);
  }

  /** The highest values seen; zero if the processes ended before the first sample. */
  public Proc.Footprint stop() throws IOException {
    repeater.stop();
    return new Proc.Footprint(pss.get(), rss.get());
  }
}
