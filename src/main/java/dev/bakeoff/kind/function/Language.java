package dev.bakeoff.kind.function;

/** What a snippet is written in, and what that language's runtime needs from a trial. */
enum Language {
  /**
   * Only an interpreter other than CPython has a compiler to wait for. Its processes differ, so
   * many short trials are sharper than a few long ones. Much shorter still, and a trial has too few
   * slices to even out a noisy machine.
   */
  PYTHON(0.048, 0.8, 0, 0.002),
  /** Its compiler's work is counted in milliseconds, and never quite stops. */
  JAVA(0.4, 0.8, 20, 0.3),
  /** Its compiler's work is counted in the times that machine code was added. */
  NODE(0.2, 0.3, 0, 0.02);

  private final double trialSeconds;
  private final double quietSeconds;
  private final long quietWork;
  private final double coldCallSeconds;

  Language(double trialSeconds, double quietSeconds, long quietWork, double coldCallSeconds) {
    this.trialSeconds = trialSeconds;
    this.quietSeconds = quietSeconds;
    this.quietWork = quietWork;
    this.coldCallSeconds = coldCallSeconds;
  }

  /** How long a trial measures. A runtime that takes long to start and warm is kept for longer. */
  double trialSeconds() {
    return trialSeconds;
  }

  /** A compiler is quiet once it has done at most {@link #quietWork} in this long. */
  double quietSeconds() {
    return quietSeconds;
  }

  long quietWork() {
    return quietWork;
  }

  /** How long the runtime may take over loading and compiling in a snippet's first call. */
  double coldCallSeconds() {
    return coldCallSeconds;
  }
}
