package dev.bakeoff.process.signals;

/** Thrown after Ctrl-C, to abandon the current work while still running its clean-up. */
public final class Interrupted extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Interrupted() {
    super("interrupted");
  }
}
