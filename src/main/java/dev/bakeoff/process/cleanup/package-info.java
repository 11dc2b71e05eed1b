/**
 * Finds and ends the processes that trials and hooks leave behind, for both launchers. {@link
 * dev.bakeoff.process.cleanup.Marks} tells who started a process, {@link
 * dev.bakeoff.process.cleanup.Leftovers} which ones really stayed, and {@link
 * dev.bakeoff.process.cleanup.KeptProcesses} holds those that the user wants kept. {@link
 * dev.bakeoff.process.cleanup.Lookout} watches a running child.
 *
 * <p>It may not know how a process is measured, and makes no native calls itself.
 */
package dev.bakeoff.process.cleanup;
