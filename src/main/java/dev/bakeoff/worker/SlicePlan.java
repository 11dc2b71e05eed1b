package dev.bakeoff.worker;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a worker is to time in slices.
 *
 * @param operations those that it must offer; they alternate
 * @param extras those that it may offer; they come afterwards, for half as long
 * @param secondsEach roughly the total for each operation
 * @param cpu if present, the slices are timed on one CPU, and equal numbers choose the same one. A
 *     JVM's work must start no threads, which would inherit the limit; any other worker is left
 *     alone if it has some
 */
public record SlicePlan(
    List<String> operations,
    List<String> extras,
    double secondsEach,
    double sliceSeconds,
    OptionalInt cpu) {
  int slicesEach() {
    return (int) Math.max(1, Math.ceil(secondsEach / sliceSeconds));
  }
}
