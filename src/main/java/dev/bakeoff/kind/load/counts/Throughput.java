package dev.bakeoff.kind.load.counts;

import java.util.Comparator;
import java.util.List;

/** Right answers a second, such that one slow reply does not make every connection look idle. */
public final class Throughput {
  /**
   * What one connection did in a phase.
   *
   * @param end the seconds from the phase's start until its last request ended
   */
  public record Share(long right, double end, boolean endedRight) {}

  private Throughput() {}

  /**
   * The sum of each connection's own rate. Where connections queue for one worker, those served
   * first show a rate that they could not keep, so the sum is held to what the server really gave.
   *
   * @param offered the seconds over which requests were offered; no rate is taken over less
   */
  public static double of(List<Share> shares, double offered) {
    double sum = shares.stream().mapToDouble(share -> rate(share.right, share.end, offered)).sum();
    return Math.min(sum, bestOverall(shares, offered));
  }

  /** The best rate of all connections together, from the start until one of them ended. */
  static double bestOverall(List<Share> shares, double offered) {
    long all = shares.stream().mapToLong(Share::right).sum();
    long answered = all;
    double best = 0;
    for (Share share :
        shares.stream().sorted(Comparator.comparingDouble(Share::end).reversed()).toList()) {
      // The first few answers are too few to give a rate.
      if (2 * answered > all) {
        best = Math.max(best, rate(answered, share.end, offered));
      }
      answered -= share.endedRight ? 1 : 0;
    }
    return best;
  }

  public static double rate(long right, double end, double offered) {
    return (double) right / Math.max(1e-9, Math.max(offered, end));
  }
}
