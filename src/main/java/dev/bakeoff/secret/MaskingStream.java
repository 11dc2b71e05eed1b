package dev.bakeoff.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.UnaryOperator;

/** Masks secrets in a child's output, a line at a time. Lines without one pass byte for byte. */
public final class MaskingStream extends OutputStream {
  private static final int LONGEST_LINE = 1 << 20;

  private final OutputStream target;
  private final UnaryOperator<String> mask;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  public MaskingStream(OutputStream target, UnaryOperator<String> mask) {
    this.target = new BufferedOutputStream(target);
    this.mask = mask;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int count) throws IOException {
    int start = offset;
    for (int i = offset; i < offset + count; i++) {
      if (bytes[i] == '\n' || bytes[i] == '\r' || line.size() + i - start >= LONGEST_LINE) {
        line.write(bytes, start, i + 1 - start);
        start = i + 1;
        passLine();
      }
    }
    line.write(bytes, start, offset + count - start);
    target.flush();
  }

  private void passLine() throws IOException {
    String text = line.toString(UTF_8);
    String masked = mask.apply(text);
    if (masked.equals(text)) {
      line.writeTo(target);
    } else {
      target.write(masked.getBytes(UTF_8));
    }
    line.reset();
  }

  /** Passes on a last line that has no line break, so call it only at the end of the output. */
  @Override
  public synchronized void flush() throws IOException {
    passLine();
    target.flush();
  }

  /** The target stays open. */
  @Override
  public void close() throws IOException {
    flush();
  }
}
