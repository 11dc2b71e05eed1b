package dev.bakeoff.kind.load.generator;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.counts.ReplyTimes;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.reply.EventStream;
import dev.bakeoff.kind.load.reply.ReplyCheck;
import dev.bakeoff.model.Timing;
import dev.bakeoff.text.Words;
import io.netty.buffer.ByteBuf;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * When the first byte and the events of a user's present reply came. The times are held until the
 * reply is judged, since those of an error do not count.
 *
 * <p>Each {@code read} is a number that changes with every read from a socket. All that one read
 * brings has one time, so that Bakeoff's own parsing never passes for a gap.
 */
final class Arrivals {
  private final LongSupplier clock;
  private @Nullable EventStream stream;
  private boolean begun;
  private long firstByte;
  private long events;

  /** When each read that brought events came. The events of one read have no gap between them. */
  private long[] moments = new long[0];

  private int reads;
  private long lastRead = -1;
  private long lastReadAt;

  Arrivals(LongSupplier clock) {
    this.clock = clock;
  }

  /** Forgets the last reply, and frees its decoders. */
  void reset() {
    if (stream != null) {
      stream.close();
      stream = null;
    }
    begun = false;
    events = 0;
    reads = 0;
    lastRead = -1;
  }

  private long timeOf(long read) {
    if (read != lastRead) {
      lastRead = read;
      lastReadAt = clock.getAsLong();
    }
    return lastReadAt;
  }

  void firstByte(long read) {
    if (!begun) {
      begun = true;
      firstByte = timeOf(read);
    }
  }

  void stream(EventFormat format, ReplyCheck check) {
    stream = new EventStream(format, check);
  }

  void encoding(String contentEncoding, ReplyCheck check) {
    if (stream == null) {
      check.encoding(contentEncoding);
    } else {
      stream.encoding(contentEncoding);
    }
  }

  /** Passes a part of the body on to its check. Returns whether the reply has enough events. */
  boolean body(ByteBuf part, long read, ReplyCheck check) {
    if (stream == null || !part.isReadable()) {
      check.body(part);
      return false;
    }
    long now = timeOf(read);
    stream.body(part);
    return noteEvents(stream, now);
  }

  /** An event that the driver has found. Returns whether the reply has enough events. */
  boolean event(long read) {
    requireNonNull(stream).event();
    return noteEvents(stream, timeOf(read));
  }

  /** A last line without its newline came with the last of the body. */
  void ended() {
    if (stream != null) {
      stream.ended();
      noteEvents(stream, lastReadAt);
    }
  }

  private boolean noteEvents(EventStream found, long now) {
    if (found.events() > events && (reads == 0 || moments[reads - 1] != now)) {
      moments = reads < moments.length ? moments : Arrays.copyOf(moments, 2 * reads + 16);
      moments[reads++] = now;
    }
    events = found.events();
    return found.hasEnough();
  }

  boolean isStreamWithoutEvents() {
    return stream != null && events == 0;
  }

  /**
   * Counts a right answer or a time-out. What it never brought counts as having come at its end, so
   * that it is not missing from the slowest.
   */
  void count(ReplyTimes times, long due, long latency, boolean timedOut) {
    times.record(Timing.FIRST_BYTE, begun ? within(firstByte - due, latency) : latency, 1);
    if (stream == null) {
      if (timedOut) {
        times.timedOutUnanswered(latency);
      }
      return;
    }
    times.streamed(events, !timedOut);
    times.record(Timing.FIRST_EVENT, reads > 0 ? within(moments[0] - due, latency) : latency, 1);
    long longest = 0;
    for (int i = 1; i < reads; i++) {
      long gap = within(moments[i] - moments[i - 1], latency);
      times.record(Timing.EVENT_GAP, gap, 1);
      longest = Math.max(longest, gap);
    }
    if (events > reads) {
      times.record(Timing.EVENT_GAP, 0, events - reads);
    }
    // A time-out cuts the last gap short, so that gap counts only where it is a stall already.
    long stall = timedOut && reads > 0 ? due + latency - moments[reads - 1] : 0;
    if (stall > longest) {
      times.record(Timing.EVENT_GAP, stall, 1);
    }
  }

  private static long within(long nanos, long latency) {
    return Math.max(0, Math.min(nanos, latency));
  }

  /** Why a reply that had a connection ran out of time. */
  String whyUnfinished() {
    return events == 0
        ? stream == null ? "it was connected" : "its stream had no event yet"
        : "its stream was still open after "
            + Words.count(events, "event")
            + ". End an endless one with --max-events N, or raise --request-timeout";
  }
}
