package dev.bakeoff.api;

/**
 * Bakeoff refused a study, as for an unknown option, a missing file or a syntax error in a snippet.
 * It stands for exit code 2 of the command line, and has the same message.
 */
public final class BadStudyException extends BakeoffException {
  private static final long serialVersionUID = 1L;

  BadStudyException(String message) {
    super(message, null);
  }
}
