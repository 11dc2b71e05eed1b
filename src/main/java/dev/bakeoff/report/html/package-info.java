/**
 * Lays a report out as a web page.
 *
 * <p>{@link HtmlReport} fills the {@link Templates}. {@link Charts} and {@link Sweeps} give the
 * data that report.js draws.
 *
 * <p>It writes no files, and chooses charts by the metrics' traits, never by their names or the
 * study's kind.
 */
package dev.bakeoff.report.html;
