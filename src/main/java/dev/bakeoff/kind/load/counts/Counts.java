package dev.bakeoff.kind.load.counts;

import dev.bakeoff.kind.load.reply.ErrorKind;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Timing;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** What one thread's connections saw in one phase. Only that thread writes to it. */
public final class Counts {
  private static final int SIGNIFICANT_DIGITS = 3;

  /** Nanoseconds, of right answers and time-outs: a quick error must not improve the latency. */
  public final Histogram latency = new Histogram(1, 60_000_000_000L, SIGNIFICANT_DIGITS);

  public final Map<ErrorKind, Long> errors = new EnumMap<>(ErrorKind.class);
  public final Map<ErrorKind, String> samples = new EnumMap<>(ErrorKind.class);
  public final List<Throughput.Share> shares = new ArrayList<>();

  /** By each step's index. Where there is only one, it has nothing but its times. */
  final Map<Integer, StepCounts> steps = new TreeMap<>();

  /** Empty in a closed loop. */
  public final Backlog backlog = new Backlog();

  public final ReplyCounts replies = new ReplyCounts();

  /** Whether {@code --same-output} has compared a body that was not empty. */
  public boolean comparedContent;

  public long compared;
  double latencySum;
  public long slowest;

  /** In an open loop: the least that a right answer took, without its wait for a connection. */
  public long quickest = Long.MAX_VALUE;

  public long right;
  public long reconnects;
  public long sent;
  public long received;

  public Counts() {
    latency.setAutoResize(true);
  }

  public void took(long nanos) {
    latency.recordValue(nanos);
    latencySum += (double) nanos;
    slowest = Math.max(slowest, nanos);
  }

  public void error(ErrorKind kind, Supplier<String> sample) {
    if (errors.merge(kind, 1L, Long::sum) == 1) {
      samples.put(kind, sample.get());
    }
  }

  public StepCounts of(Step step) {
    return steps.computeIfAbsent(step.index(), unused -> new StepCounts());
  }

  /** The times of all steps together, of any timing but the latency. */
  public Histogram pooled(Timing timing) {
    Histogram all = new Histogram(SIGNIFICANT_DIGITS);
    steps.values().forEach(step -> all.add(step.times.histogram(timing)));
    return all;
  }

  /** The events of all steps together. */
  public EventCount events() {
    return steps.values().stream()
        .map(step -> step.times.events(0))
        .reduce(new EventCount(0, 0, 0, 0), EventCount::plus);
  }

  public long errors(ErrorKind kind) {
    return errors.getOrDefault(kind, 0L);
  }

  public long errorCount() {
    return errors.values().stream().mapToLong(Long::longValue).sum();
  }

  public long requests() {
    return right + errorCount();
  }

  /** When the last request ended, in seconds from the start of the phase. */
  public double lastEnd() {
    return shares.stream().mapToDouble(Throughput.Share::end).max().orElse(0);
  }

  /** The mean latency; 0 if there is none. */
  public double meanSeconds() {
    return latencySum / (double) Math.max(1, latency.getTotalCount()) / 1e9;
  }

  public double errorRate() {
    return (double) errorCount() / (double) Math.max(1, requests());
  }

  public boolean anyReply() {
    return right + errors(ErrorKind.STATUS) + errors(ErrorKind.BODY) > 0;
  }

  public void add(Counts other) {
    latency.add(other.latency);
    other.errors.forEach((kind, count) -> errors.merge(kind, count, Long::sum));
    other.samples.forEach(samples::putIfAbsent);
    other.steps.forEach(
        (index, step) -> steps.computeIfAbsent(index, unused -> new StepCounts()).add(step));
    backlog.add(other.backlog);
    replies.add(other.replies);
    comparedContent |= other.comparedContent;
    compared += other.compared;
    latencySum += other.latencySum;
    slowest = Math.max(slowest, other.slowest);
    quickest = Math.min(quickest, other.quickest);
    right += other.right;
    reconnects += other.reconnects;
    sent += other.sent;
    received += other.received;
  }
}
