/**
 * Data formats as contenders.
 *
 * <p>{@code FormatKind} is the way in. {@code FormatPreparation} has the files read and the sizes
 * found, {@code CodecInputs} has them batched and bound to schemas, and each trial of a {@code
 * CodecContender} is a fresh worker. Only workers hold the data. This package may not know the
 * other kinds, or where its options were written.
 */
package dev.bakeoff.kind.format;
