/**
 * Decides what each report says and in which order, as a list of blocks.
 *
 * <p>{@link Sections} builds the parts that all reports share, and is where a new one is added.
 * {@link TerminalOutline}, {@link DocumentOutline} and {@link PageOutline} put them in order.
 *
 * <p>It knows no renderer, and so nothing of widths, colours or escaping.
 */
package dev.bakeoff.report.outline;
