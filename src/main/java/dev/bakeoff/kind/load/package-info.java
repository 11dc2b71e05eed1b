/**
 * Servers as contenders.
 *
 * <p>{@code LoadKind} is the way in. In a trial of a {@code LoadContender}, a {@code Generator}
 * paces {@code Client}s, a {@code ReplyCheck} judges the replies, and {@code LoadMetrics} makes the
 * metrics. This package may not know the other kinds, or any protocol but by its {@code Feature}s.
 */
package dev.bakeoff.kind.load;
