/**
 * What a worker does for a study of formats. {@link dev.bakeoff.kind.format.tasks.FormatTasks}
 * lists the tasks with their requests and replies, and {@link
 * dev.bakeoff.kind.format.tasks.FormatWorker} is the JVM worker that does them: it reads a user's
 * file, checks a codec's round trip, and makes the calls that are timed.
 *
 * <p>This code runs in the worker's process and sees only its requests. It may not know the study,
 * its options or its other contenders.
 */
package dev.bakeoff.kind.format.tasks;
