package dev.bakeoff.kind.function;

import dev.bakeoff.worker.Jit;

/** What a snippet is written in, and what that language's runtime needs from a trial. */
enum Language {
  /**
   * Only an interpreter other than CPython has a compiler to wait for. Its processes differ, so
   * many short trials are sharper than a few long ones. Much shorter still, and a trial has too few
   * slices to even out a noisy machine.
   */
  PYTHON(0.048, Jit.WINDOW_SECONDS, 0.002),
  JAVA(0.4, Jit.WINDOW_SECONDS, 0.3),
  /** Its compilations are short, and any one ends the quiet, so a short window is enough. */
  NODE(0.2, 0.3, 0.02);

  private final double trialSeconds;
  private final double jitWindowSeconds;
  private final double coldCallSeconds;

  Language(double trialSeconds, double jitWindowSeconds, double coldCallSeconds) {
    this.trialSeconds = trialSeconds;
    this.jitWindowSeconds = jitWindowSeconds;
    this.coldCallSeconds = coldCallSeconds;
  }

  /** How long a trial measures. A runtime that takes long to start and warm is kept for longer. */
  double trialSeconds() {
    return trialSeconds;
  }

  /** How long its compiler must be {@linkplain Jit#isQuiet quiet} for a worker to be warm. */
  double jitWindowSeconds() {
    return jitWindowSeconds;
  }

  /** How long the runtime may take over loading and compiling in a snippet's first call. */
  double coldCallSeconds() {
    return coldCallSeconds;
  }
}
