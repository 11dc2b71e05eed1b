package dev.bakeoff.process;

import dev.bakeoff.text.BadInput;
import java.io.IOException;

/**
 * Bakeoff could not write a child's output to a {@link Sink.Piped} stream. The child is not at
 * fault.
 */
public final class OutputLost extends IOException {
  private static final long serialVersionUID = 1L;

  public OutputLost(IOException cause) {
    super(BadInput.explain(cause), cause);
  }
}
