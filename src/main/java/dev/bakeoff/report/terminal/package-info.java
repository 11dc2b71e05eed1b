/**
 * Lays a report out for a terminal.
 *
 * <p>{@link TerminalReport} makes the tables from {@link Column}s and {@link IntervalBars}. {@link
 * Changes} compares a run with the one before it.
 *
 * <p>It returns text and prints nothing, and it does not know how trials were measured.
 */
package dev.bakeoff.report.terminal;
