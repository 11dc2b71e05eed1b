package dev.bakeoff.kind.load;

import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** What the requests of one step came to. */
final class StepCounts {
  final Histogram latency = new Histogram(3);

  long right;
  long errors;

  /** The errors that are a server's answer, and so no accident of the network. */
  long refusals;

  @Nullable String sample;

  void add(StepCounts other) {
    latency.add(other.latency);
    right += other.right;
    errors += other.errors;
    refusals += other.refusals;
    sample = sample != null ? sample : other.sample;
  }
}
