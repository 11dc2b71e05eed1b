package dev.bakeoff.process;

import com.sun.jna.Memory;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Future;

/** A pipe that a background thread empties into a stream. */
final class Drain implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int PIPE_BYTES = 1 << 20;
  private static final int POLL_MILLISECONDS = 200;
  private static final short POLLIN = 1;

  private final int[] ends = Libc.pipe();
  private final Future<Long> copying;
  private volatile boolean closing;

  Drain(OutputStream target) throws IOException {
    // A roomy pipe keeps the reader's pace out of the writer's time.
    Libc.fcntl(ends[1], Libc.F_SETPIPE_SZ, PIPE_BYTES);
    copying = Background.THREADS.submit(() -> copy(target));
  }

  int writeEnd() {
    return ends[1];
  }

  private long copy(OutputStream target) throws IOException {
    long total = 0;
    try (Memory buffer = new Memory(BUFFER_BYTES);
        Memory watched = new Memory(8)) {
      watched.setInt(0, ends[0]);
      watched.setShort(4, POLLIN);
      byte[] bytes = new byte[0];
      while (true) {
        // Polling ends the wait even if a process that is not the trial's holds the other end.
        boolean lastChance = closing;
        if (Libc.poll(watched, 1, POLL_MILLISECONDS) <= 0) {
          if (lastChance) {
            return total;
          }
          continue;
        }
        int count = (int) Libc.read(ends[0], buffer, BUFFER_BYTES);
        if (count <= 0) {
          return total;
        }
        bytes = bytes.length < count ? new byte[count] : bytes;
        buffer.read(0, bytes, 0, count);
        target.write(bytes, 0, count);
        total += count;
      }
    } finally {
      Libc.close(ends[0]);
    }
  }

  /** The write end stays open until now, so that the reader does not wake as the clock stops. */
  @Override
  public void close() throws IOException {
    closing = true;
    Libc.close(ends[1]);
    Background.await(copying);
  }
}
