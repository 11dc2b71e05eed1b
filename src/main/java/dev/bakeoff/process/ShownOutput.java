package dev.bakeoff.process;

import dev.bakeoff.secret.Masker;
import dev.bakeoff.secret.MaskingStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bakeoff's own descriptor 1 or 2, as a place for children's output that the user asked to see. */
public record ShownOutput(int fd, Masker masker) {
  /** The action and a pod set this, since what Bakeoff prints there leaves the machine. */
  private static final boolean IS_PUBLIC = System.getenv("BAKEOFF_PUBLIC_OUTPUT") != null;

  /**
   * For one child. It is a pipe only if there is something to mask, since a pipe is no terminal.
   */
  public Sink sink() {
    return IS_PUBLIC || masker.knowsValues() ? new Sink.Piped(stream()) : new Sink.Inherited(fd);
  }

  /** Shows output that was kept in a file. */
  public void print(Path file) throws IOException {
    try (OutputStream out = stream()) {
      Files.copy(file, out);
    }
  }

  private OutputStream stream() {
    return new MaskingStream(
        fd == 1 ? System.out : System.err, IS_PUBLIC ? masker::maskOutput : masker::maskSecrets);
  }
}
