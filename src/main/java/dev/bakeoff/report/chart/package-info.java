/**
 * Builds the charts of a page.
 *
 * <p>{@link Charts} has those of a case, with {@link TradeoffChart} and {@link CapacityCharts}, and
 * {@link Sweeps} has those across a parameter.
 *
 * <p>It draws nothing, and chooses charts by the metrics' traits, never by their names or the
 * study's kind.
 */
package dev.bakeoff.report.chart;
