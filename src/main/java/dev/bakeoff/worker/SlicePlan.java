package dev.bakeoff.worker;

import java.util.List;

/**
 * What a worker is to time in slices.
 *
 * @param operations those that it must offer; they alternate
 * @param extras those that it may offer; they come afterwards, for half as long
 * @param secondsEach roughly the total for each operation
 */
public record SlicePlan(
    List<String> operations, List<String> extras, double secondsEach, double sliceSeconds) {
  int slicesEach() {
    return (int) Math.max(1, Math.ceil(secondsEach / sliceSeconds));
  }
}
