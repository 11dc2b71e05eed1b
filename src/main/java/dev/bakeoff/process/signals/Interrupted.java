package dev.bakeoff.process.signals;

/** Unwinds the work in hand after Ctrl-C. */
public final class Interrupted extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Interrupted() {
    super("interrupted");
  }
}
