/**
 * The files that a report can be written as, listed in {@link Export#ALL}.
 *
 * <p>{@link SummaryJson} and {@link HyperfineShape} are records whose components are the fields
 * that scripts read. {@link TrialsCsv} lists every value, and {@link Plot} draws a picture. Pages
 * and documents are an outline's blocks, handed to a renderer.
 *
 * <p>It returns bytes and writes no files. Only hyperfine's shape refers to particular metrics,
 * since hyperfine fixes its fields.
 */
package dev.bakeoff.report.export;
