package dev.bakeoff.cli;

import dev.bakeoff.text.BadInput;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Standard output that remembers why a write failed, which a {@code PrintStream} hides. */
final class StandardOutput extends OutputStream {
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);
  private volatile @Nullable String failure;

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    try {
      out.write(bytes, offset, count);
    } catch (IOException e) {
      failure = BadInput.explain(e);
      throw e;
    }
  }

  /** The cause, if output was lost. A reader that left early, as head does, has lost nothing. */
  Optional<String> failure() {
    return Optional.ofNullable(failure).filter(cause -> !cause.contains("Broken pipe"));
  }
}
