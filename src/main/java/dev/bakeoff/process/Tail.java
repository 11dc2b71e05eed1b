package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps the end of a stream, as evidence for a failure. */
public final class Tail extends OutputStream {
  private static final int BYTES = 2048;
  private static final int LINES = 10;

  private final byte[] kept = new byte[BYTES];
  private int length;

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int count) {
    int fresh = Math.min(count, BYTES);
    int old = Math.min(length, BYTES - fresh);
    System.arraycopy(kept, length - old, kept, 0, old);
    System.arraycopy(bytes, offset + count - fresh, kept, old, fresh);
    length = old + fresh;
  }

  /** The end of a file; empty if it cannot be read. */
  public static Tail of(Path file) {
    Tail tail = new Tail();
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - BYTES));
      tail.write(in.readNBytes(BYTES));
    } catch (IOException e) {
      // The failure is still reported, only without the end of the file.
    }
    return tail;
  }

  /** Builds a failure's reason: {@code cause} on the first line, then the stream's last lines. */
  public synchronized String after(String cause) {
    List<String> lines =
        ((length == BYTES ? "…" : "") + new String(kept, 0, length, UTF_8))
            .lines()
            .filter(line -> !line.isBlank())
            .toList();
    return lines.isEmpty()
        ? cause
        : cause
            + "\n"
            + String.join("\n", lines.subList(Math.max(0, lines.size() - LINES), lines.size()));
  }
}
