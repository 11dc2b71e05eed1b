package dev.bakeoff.worker;

import java.util.List;
import java.util.OptionalInt;

/**
 * What a worker is to time in slices.
 *
 * @param operations those that it must offer; they alternate
 * @param extras those that it may offer; they come afterwards, for half as long
 * @param secondsEach roughly the total for each operation
 * @param cpu if present, a JVM worker times its slices on one CPU, and equal numbers choose the
 *     same one. Only for work that starts no threads, which would inherit the limit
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
