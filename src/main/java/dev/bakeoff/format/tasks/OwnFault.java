package dev.bakeoff.format.tasks;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Something that is no codec's doing, such as a full disk. It stops the study, and fails nobody.
 */
final class OwnFault extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OwnFault(String message) {
    super(message);
  }

  static OwnFault withScratchFile(Path file, IOException cause) {
    return new OwnFault(
        "cannot use the scratch file "
            + file
            + ": "
            + BadInput.explain(cause)
            + "; make room there, or set TMPDIR");
  }
}
