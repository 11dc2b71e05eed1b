package dev.bakeoff.stats;

import java.util.Arrays;

/** The time in a stack, or in several together, in each batch of a baseline and a contender. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares them.
record Times(double[] baseline, double[] contender) {
  static Times none(int batches) {
    return new Times(new double[batches], new double[batches]);
  }

  Times plus(Times other) {
    Times sum = none(baseline.length);
    Arrays.setAll(sum.baseline, i -> baseline[i] + other.baseline[i]);
    Arrays.setAll(sum.contender, i -> contender[i] + other.contender[i]);
    return sum;
  }

  double inBaseline() {
    return Arrays.stream(baseline).sum();
  }

  double inContender() {
    return Arrays.stream(contender).sum();
  }
}
