/**
 * Reads and writes files and their syntax.
 *
 * <p>{@link Json} turns records into JSON and back, and {@link Node} walks JSON of any shape.
 * {@link TextFile} opens a user's text, {@code io.table} reads tables, and {@link ExportFile}
 * replaces a file safely.
 *
 * <p>It does not know what a file means: studies, trials and statistics are for the packages above
 * it.
 */
package dev.bakeoff.io;
