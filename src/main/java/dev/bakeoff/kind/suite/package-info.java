/**
 * A project's own benchmarks as cases: {@link dev.bakeoff.kind.suite.SuiteKind}. {@code
 * SuiteBuilds} has each contender's harness build and list them, and a {@code BenchmarkCase} runs
 * one. Its {@code Calibration} finds how short a trial may be, and {@code Repeats} does a disturbed
 * one again.
 *
 * <p>It may not know the other kinds, or how a study was written.
 */
package dev.bakeoff.kind.suite;
