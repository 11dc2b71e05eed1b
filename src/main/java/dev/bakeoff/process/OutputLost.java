package dev.bakeoff.process;

import dev.bakeoff.text.BadInput;
import java.io.IOException;

/** The stream of a {@link Sink.Piped} failed, which is no fault of the child's. */
public final class OutputLost extends IOException {
  private static final long serialVersionUID = 1L;

  public OutputLost(IOException cause) {
    super(BadInput.explain(cause), cause);
  }
}
