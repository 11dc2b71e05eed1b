package dev.bakeoff.kind.load.counts;

import dev.bakeoff.model.EventCount;
import dev.bakeoff.model.Timing;
import java.util.EnumMap;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * When the parts of one step's replies came, in nanoseconds. Like latency, it leaves errors out.
 */
public final class ReplyTimes {
  private static final int SIGNIFICANT_DIGITS = 3;

  private final Map<Timing, Histogram> histograms = new EnumMap<>(Timing.class);

  /** The time-outs of replies that had not said that they are streams, and their length. */
  private long unanswered;

  private long timeout;
  private boolean anyEvent;
  private long streams;
  private long events;
  private double squaredEvents;

  public void record(Timing timing, long nanos, long times) {
    of(timing).recordValueWithCount(nanos, times);
  }

  private Histogram of(Timing timing) {
    return histograms.computeIfAbsent(timing, unused -> new Histogram(SIGNIFICANT_DIGITS));
  }

  public void timedOutUnanswered(long nanos) {
    unanswered++;
    timeout = nanos;
  }

  /** Only the events of right answers count as work done. */
  public void streamed(long itsEvents, boolean isRight) {
    anyEvent |= itsEvents > 0;
    if (isRight) {
      streams++;
      events += itsEvents;
      squaredEvents += (double) itsEvents * (double) itsEvents;
    }
  }

  /** A new histogram of these times. It is empty of first events if no stream had an event. */
  public Histogram histogram(Timing timing) {
    Histogram nanos = new Histogram(SIGNIFICANT_DIGITS);
    if (anyEvent || timing == Timing.FIRST_BYTE) {
      nanos.add(of(timing));
    }
    if (anyEvent && timing == Timing.FIRST_EVENT && unanswered > 0) {
      // This step's replies are streams, so those that never began were streams too.
      nanos.recordValueWithCount(timeout, unanswered);
    }
    return nanos;
  }

  public EventCount events(int step) {
    return new EventCount(step, streams, events, squaredEvents);
  }

  void add(ReplyTimes other) {
    other.histograms.forEach((timing, nanos) -> of(timing).add(nanos));
    unanswered += other.unanswered;
    timeout = Math.max(timeout, other.timeout);
    anyEvent |= other.anyEvent;
    streams += other.streams;
    events += other.events;
    squaredEvents += other.squaredEvents;
  }
}
