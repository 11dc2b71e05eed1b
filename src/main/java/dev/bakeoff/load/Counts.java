package dev.bakeoff.load;

import dev.bakeoff.load.traffic.Step;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** What one thread's connections saw in one phase. Only that thread writes to it. */
final class Counts {
  private static final int SIGNIFICANT_DIGITS = 3;

  /** Nanoseconds, of right answers and time-outs: a quick error must not improve the latency. */
  final Histogram latency = new Histogram(1, 60_000_000_000L, SIGNIFICANT_DIGITS);

  final Map<ErrorKind, Long> errors = new EnumMap<>(ErrorKind.class);
  final Map<ErrorKind, String> samples = new EnumMap<>(ErrorKind.class);
  final List<Throughput.Share> shares = new ArrayList<>();

  /** By each step's index; empty where there is only one. */
  final Map<Integer, StepCounts> steps = new TreeMap<>();

  /** In an open loop: the latencies of its first fifth, and of its last. */
  final Histogram early = new Histogram(2);

  final Histogram late = new Histogram(2);

  long compared;
  double latencySum;
  long slowest;
  long right;
  long redirects;
  long reconnects;
  long sent;
  long received;

  Counts() {
    latency.setAutoResize(true);
  }

  void took(long nanos) {
    latency.recordValue(nanos);
    latencySum += (double) nanos;
    slowest = Math.max(slowest, nanos);
  }

  /** {@code progress} is how far through the phase the request fell due, from 0 to 1. */
  void tookAt(double progress, long nanos) {
    if (progress < 0.2 || progress >= 0.8) {
      (progress < 0.2 ? early : late).recordValue(nanos);
    }
  }

  void error(ErrorKind kind, Supplier<String> sample) {
    if (errors.merge(kind, 1L, Long::sum) == 1) {
      samples.put(kind, sample.get());
    }
  }

  StepCounts of(Step step) {
    return steps.computeIfAbsent(step.index(), unused -> new StepCounts());
  }

  long errors(ErrorKind kind) {
    return errors.getOrDefault(kind, 0L);
  }

  long errorCount() {
    return errors.values().stream().mapToLong(Long::longValue).sum();
  }

  long requests() {
    return right + errorCount();
  }

  /** When the last request ended, in seconds from the start of the phase. */
  double lastEnd() {
    return shares.stream().mapToDouble(Throughput.Share::end).max().orElse(0);
  }

  /** The mean latency; 0 if there is none. */
  double meanSeconds() {
    return latencySum / (double) Math.max(1, latency.getTotalCount()) / 1e9;
  }

  double errorRate() {
    return (double) errorCount() / (double) Math.max(1, requests());
  }

  boolean anyReply() {
    return right + errors(ErrorKind.STATUS) + errors(ErrorKind.BODY) > 0;
  }

  void add(Counts other) {
    latency.add(other.latency);
    other.errors.forEach((kind, count) -> errors.merge(kind, count, Long::sum));
    other.samples.forEach(samples::putIfAbsent);
    other.steps.forEach(
        (index, step) -> steps.computeIfAbsent(index, unused -> new StepCounts()).add(step));
    early.add(other.early);
    late.add(other.late);
    compared += other.compared;
    latencySum += other.latencySum;
    slowest = Math.max(slowest, other.slowest);
    right += other.right;
    redirects += other.redirects;
    reconnects += other.reconnects;
    sent += other.sent;
    received += other.received;
  }
}
