/**
 * Has work done in a worker: a fresh process that answers requests, as docs/worker-protocol.md
 * describes. A {@link dev.bakeoff.worker.Task} names the records of a request and its reply. In
 * Bakeoff, {@link dev.bakeoff.worker.WorkerClient} starts a worker and asks. Inside a JVM worker,
 * {@link dev.bakeoff.worker.WorkerLoop} answers, and {@link dev.bakeoff.worker.TimingLoop} times
 * named operations. For a trial in slices, {@link dev.bakeoff.worker.SliceServer} times them on
 * request, by a {@link dev.bakeoff.worker.SlicePlan}.
 *
 * <p>It may not know what the work is: each kind brings its own tasks. Nor may it know studies,
 * rounds or reports.
 */
package dev.bakeoff.worker;
