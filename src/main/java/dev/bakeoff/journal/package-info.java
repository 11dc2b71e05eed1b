/**
 * Saves a run as JSON Lines, and reads it back.
 *
 * <p>{@link Journal} appends and {@link JournalReader} reads. The lines are the records {@link
 * HeaderLine}, {@link TrialLine} and {@link EndLine}. Their components are the fields in
 * docs/file-formats.md, so one may be added but never renamed. {@link Resumption} decides whether a
 * run may be continued, and {@link ReleasedMetrics} fills in what older journals lack.
 *
 * <p>Only this package turns a trial's evidence into text and back. {@link Details} names each
 * fact, and {@link Notation} says how its type is written.
 *
 * <p>What it is given is plain text, which {@link Masked} makes fit to be published.
 *
 * <p>It does not know how trials are measured or reported.
 */
package dev.bakeoff.journal;
