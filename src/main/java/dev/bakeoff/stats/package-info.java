/**
 * Pure functions from trials to estimates, verdicts and caveats.
 *
 * <p>{@link Analysis} makes a {@link CaseResult} of each case of a run. {@link Judge} compares two
 * contenders, {@link Caveats} looks for reasons to doubt that, and {@link RegressionGate} holds it
 * against a limit.
 *
 * <p>It reads no file or clock, and knows no metric by name: it asks a metric for its traits.
 */
package dev.bakeoff.stats;
