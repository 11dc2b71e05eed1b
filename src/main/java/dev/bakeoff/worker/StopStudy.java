package dev.bakeoff.worker;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Thrown inside a worker for trouble that no contender caused, such as a full disk. The study stops
 * with this message, and no trial is recorded as failed.
 */
public final class StopStudy extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StopStudy(String message) {
    super(message);
  }

  public static StopStudy cannotUse(Path scratchFile, IOException cause) {
    return new StopStudy(
        "cannot use the scratch file "
            + scratchFile
            + ": "
            + BadInput.explain(cause)
            + "; make room there, or set TMPDIR");
  }
}
