/**
 * Lays blocks out for a terminal.
 *
 * <p>{@link TerminalRenderer} wraps and colours them. {@link CaseLines} fits a case's tables to the
 * terminal's width, with {@link IntervalBars}, and {@link ListingLines} does so for other tables.
 *
 * <p>It returns text and prints nothing, and it knows nothing but the blocks.
 */
package dev.bakeoff.report.terminal;
