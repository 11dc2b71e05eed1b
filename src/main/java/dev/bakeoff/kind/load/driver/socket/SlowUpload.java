package dev.bakeoff.kind.load.driver.socket;

import dev.bakeoff.kind.load.driver.Destination;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.util.concurrent.TimeUnit;

/** Sends one body a little at a time. Its parts are due by the clock, so delays do not add up. */
@SuppressWarnings("FutureReturnValueIgnored") // A timer that is not wanted finds it stopped.
public final class SlowUpload {
  private static final int WRITES_PER_SECOND = 50;

  private final Destination destination;
  private final ByteBuf body;
  private final EventLoop loop;
  private final Writer writer;
  private boolean underWay = true;

  /** Takes the next part of the body. */
  public interface Writer {
    void write(ByteBuf part, boolean last);
  }

  /** Starts it. */
  public SlowUpload(Destination destination, ByteBuf body, EventLoop loop, Writer writer) {
    this.destination = destination;
    this.body = body;
    this.loop = loop;
    this.writer = writer;
    schedule(0, System.nanoTime());
  }

  private void schedule(int sent, long due) {
    int total = body.readableBytes();
    double rate = destination.uploadRate();
    int boundary = !destination.uploadPause().isZero() && sent < total / 2 ? total / 2 : total;
    int length =
        rate == 0
            ? boundary - sent
            : (int) Math.min(boundary - sent, Math.max(1, rate / WRITES_PER_SECOND));
    long partDue =
        due
            + (rate == 0 ? 0 : (long) (length * 1e9 / rate))
            + (sent == total / 2 ? destination.uploadPause().toNanos() : 0);
    loop.schedule(
        () -> {
          if (underWay) {
            underWay = sent + length < total;
            writer.write(body.retainedSlice(sent, length), !underWay);
            if (underWay) {
              schedule(sent + length, partDue);
            }
          }
        },
        partDue - System.nanoTime(),
        TimeUnit.NANOSECONDS);
  }

  /** Returns whether some of the body is left unsent. */
  public boolean stop() {
    boolean unsent = underWay;
    underWay = false;
    return unsent;
  }
}
