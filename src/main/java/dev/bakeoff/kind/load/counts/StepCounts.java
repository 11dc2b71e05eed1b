package dev.bakeoff.kind.load.counts;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What the requests of one step came to. */
public final class StepCounts {
  public final Histogram latency = new Histogram(3);
  public final ReplyTimes times = new ReplyTimes();

  public long right;
  public long errors;

  /** The errors that are a server's answer, and so no accident of the network. */
  public long refusals;

  public @Nullable String sample;

  void add(StepCounts other) {
    latency.add(other.latency);
    times.add(other.times);
    right += other.right;
    errors += other.errors;
    refusals += other.refusals;
    sample = sample != null ? sample : other.sample;
  }
}
