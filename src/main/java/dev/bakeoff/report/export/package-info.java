/**
 * The files that a report can be written as, listed in {@link Export#ALL}.
 *
 * <p>{@link SummaryJson} and {@link HyperfineShape} are records whose components are the fields
 * that scripts read. {@link MarkupReport} makes tables for documents, {@link TrialsCsv} lists every
 * value, and {@link Plot} draws a picture.
 *
 * <p>It returns bytes and writes no files. Only hyperfine's shape refers to particular metrics,
 * since hyperfine fixes its fields.
 */
package dev.bakeoff.report.export;
