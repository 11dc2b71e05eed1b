package dev.bakeoff.process;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.Set;

/**
 * Bakeoff lacks something that it needs, such as disk space or descriptors. That ends the run with
 * an error, since a failure recorded against a contender would outlast the shortage.
 */
public final class OwnFault extends IOException {
  private static final long serialVersionUID = 1L;

  /** Linux's EAGAIN, ENOMEM, ENFILE, EMFILE and ENOSPC. */
  private static final Set<Integer> SHORTAGES = Set.of(11, 12, 23, 24, 28);

  public OwnFault(String cause) {
    super(cause);
  }

  public static boolean isShortage(int errorNumber) {
    return SHORTAGES.contains(errorNumber);
  }

  /** The error that ends the run when Bakeoff could not do {@code action}. */
  public static BadInput cannot(String action, IOException cause) {
    return BadInput.fatal(
        BadInput.cannot(action, cause).getMessage()
            + ". No contender is at fault; once that is mended, --resume continues the journal");
  }
}
