/**
 * Pure functions from trials to estimates, verdicts and caveats.
 *
 * <p>{@link Analysis} makes a {@link CaseResult} of each case of a run. {@link Judge} compares two
 * contenders, {@link Caveats} looks for reasons to doubt that, and {@link RegressionGate} holds it
 * against a limit. A {@link RequestResult} is a case as one request of a mix met it.
 *
 * <p>It reads no file or clock, and asks a metric for its traits. The only metrics that it knows by
 * name are the latencies that it works out from a histogram.
 */
package dev.bakeoff.stats;
