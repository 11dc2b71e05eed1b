package dev.bakeoff.cli;

/** The exit codes. Where several apply, the first listed wins. */
final class ExitCode {
  static final int INTERRUPTED = 130;
  static final int BAD_INPUT = 2;
  static final int FAILED = 1;
  static final int GATE_TRIPPED = 3;
  static final int UNDECIDED = 4;
  static final int DONE = 0;

  private ExitCode() {}
}
