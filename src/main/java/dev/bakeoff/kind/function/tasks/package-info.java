/**
 * What is done before any trial, in a worker of the contender's own runtime. {@link
 * dev.bakeoff.kind.function.tasks.FunctionTasks} has the messages, and {@link
 * dev.bakeoff.kind.function.tasks.JdkWorker} compiles Java snippets.
 *
 * <p>It may not know options or trials.
 */
package dev.bakeoff.kind.function.tasks;
