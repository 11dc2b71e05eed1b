package dev.bakeoff.kind.load.counts;

import java.util.List;

/**
 * {@link Throughput} over the slices of a trial. Each connection's answers and time are totalled
 * before they are divided, so a slow reply costs all of its time even where it outlasts its slice.
 */
public final class SlicedThroughput {
  private final long[] right;
  private final double[] seconds;
  private long allRight;

  /** How long the answers would have taken at each slice's best overall rate. */
  private double fewestSeconds;

  public SlicedThroughput(int connections) {
    right = new long[connections];
    seconds = new double[connections];
  }

  /** Adds a slice, whose shares list the connections in the same order each time. */
  public void add(List<Throughput.Share> shares, double offered) {
    long answers = 0;
    double lastEnd = offered;
    for (int i = 0; i < shares.size(); i++) {
      Throughput.Share share = shares.get(i);
      right[i] += share.right();
      seconds[i] += Math.max(offered, share.end());
      answers += share.right();
      lastEnd = Math.max(lastEnd, share.end());
    }
    allRight += answers;
    fewestSeconds +=
        answers == 0 ? lastEnd : (double) answers / Throughput.bestOverall(shares, offered);
  }

  public double perSecond() {
    double sum = 0;
    for (int i = 0; i < right.length; i++) {
      sum += Throughput.rate(right[i], seconds[i], 0);
    }
    return Math.min(sum, Throughput.rate(allRight, fewestSeconds, 0));
  }
}
