package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Attempt;

/**
 * How all the trials of one benchmark are run.
 *
 * @param pinned whether they are kept on one CPU
 */
record TrialShape(Attempt.Length length, boolean pinned) {}
