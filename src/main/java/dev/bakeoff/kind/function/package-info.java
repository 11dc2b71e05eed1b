/**
 * Functions as contenders: {@link dev.bakeoff.kind.function.FunctionKind}. A snippet is compiled
 * once by {@code Runtimes}, and each trial is a {@code FunctionWorker}, which the package {@code
 * worker} warms and times. The workers only make calls and count; every decision is made in
 * Bakeoff, once for all languages. A JMH benchmark's trial is a fork, which the package {@code
 * harness} runs.
 *
 * <p>It may not know the other kinds, or how a study was written.
 */
package dev.bakeoff.kind.function;
