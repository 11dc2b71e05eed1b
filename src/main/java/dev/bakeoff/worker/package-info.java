/**
 * Has work done in a worker: a fresh process that answers lines, as docs/worker-protocol.md
 * describes. A worker only makes as many calls of a named operation as it is asked for, and says
 * how long they took. Warming, slicing and pinning are decided here, for every kind and language.
 *
 * <p>In Bakeoff, a {@link dev.bakeoff.worker.Worker} is one such process, and {@link
 * dev.bakeoff.worker.WorkerClient} gives a job to a fresh one. {@link dev.bakeoff.worker.CallTimer}
 * sizes and adds up its {@link dev.bakeoff.worker.Slice}s, after a {@link
 * dev.bakeoff.worker.Warmup}. Inside a JVM worker, {@link dev.bakeoff.worker.WorkerLoop} answers.
 *
 * <p>It may not know what the work is: each kind brings its own {@link dev.bakeoff.worker.Task}s
 * and operations. Nor may it know studies or reports.
 */
package dev.bakeoff.worker;
