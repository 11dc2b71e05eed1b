package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.OutputLost;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A pipe that a background thread empties into a stream. After {@link #close}, or once the stream
 * has failed, the thread goes on reading and discards the rest. So a writer is never blocked or
 * killed by SIGPIPE, even one that outlives its trial.
 */
final class Drain implements Closeable {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int PIPE_BYTES = 1 << 20;
  private static final int FOR_EVER = -1;
  private static final short POLLIN = 1;

  private final int[] ends = Libc.pipe();
  private final Memory buffer = new Memory(BUFFER_BYTES);
  private byte[] bytes = new byte[0];
  private OutputStream target;
  private @Nullable IOException failure;
  private boolean ended;

  Drain(OutputStream target) throws IOException {
    this.target = target;
    // With a large pipe the writer seldom waits for the reader, which would add to its time.
    Libc.fcntl(ends[1], Libc.F_SETPIPE_SZ, PIPE_BYTES);
    Libc.fcntl(ends[0], Libc.F_SETFL, Libc.O_NONBLOCK);
    Background.THREADS.execute(this::copyToEnd);
  }

  int writeEnd() {
    return ends[1];
  }

  private void copyToEnd() {
    try (Memory watched = new Memory(8)) {
      watched.setInt(0, ends[0]);
      watched.setShort(4, POLLIN);
      do {
        Libc.poll(watched, 1, FOR_EVER);
      } while (copyOnce() != 0);
    }
  }

  /** Returns the number of bytes, which is 0 at the end and negative if the pipe is empty. */
  private synchronized int copyOnce() {
    if (ended) {
      return 0;
    }
    int count = (int) Libc.read(ends[0], buffer, BUFFER_BYTES);
    if (count == 0) {
      ended = true;
      Libc.close(ends[0]);
      buffer.close();
    } else if (count > 0 && failure == null) {
      bytes = bytes.length < count ? new byte[count] : bytes;
      buffer.read(0, bytes, 0, count);
      try {
        target.write(bytes, 0, count);
      } catch (IOException e) {
        failure = e;
      }
    }
    return count;
  }

  /**
   * Closes the pipe's write end. Closing it earlier would wake the reading thread just as the trial
   * ends, and so disturb the timing.
   */
  @Override
  public synchronized void close() throws IOException {
    // The trial's last output fits in the pipe. Any more comes from a process that was kept.
    for (int total = 0; total < PIPE_BYTES; ) {
      int count = copyOnce();
      if (count <= 0) {
        break;
      }
      total += count;
    }
    try {
      target.flush();
    } catch (IOException e) {
      failure = e;
    }
    target = OutputStream.nullOutputStream();
    Libc.close(ends[1]);
    if (failure != null) {
      throw new OutputLost(failure);
    }
  }
}
