/**
 * Lays blocks out as a web page.
 *
 * <p>{@link HtmlRenderer} fills one of the {@link Templates} for each block. {@link HtmlTable} and
 * {@link HtmlChart} put tables and charts in the shapes that their templates read.
 *
 * <p>It writes no files, and it knows nothing but the blocks.
 */
package dev.bakeoff.report.html;
