/**
 * Starts processes and measures what they cost. A {@link dev.bakeoff.process.Launch} says what to
 * run, a {@link dev.bakeoff.process.Launcher} runs it, and an {@link dev.bakeoff.process.Exit} says
 * how it ended. {@link dev.bakeoff.process.RunContext} holds the launcher and the scratch space for
 * the length of a study.
 *
 * <p>It may not know why a process is run: nothing here refers to studies, kinds, rounds, journals
 * or reports. Native calls belong in {@code process.linux}.
 */
package dev.bakeoff.process;
