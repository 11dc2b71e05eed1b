package dev.bakeoff.stats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns the time in some stacks into a change. A share of the samples does not move with the
 * machine's speed, so the change is the contender's share times the timed ratio, less the
 * baseline's share. The changes of all the stacks then add up to the timed difference.
 *
 * @param all the time in all the stacks
 * @param logRatio the logarithm of the timed ratio
 */
record Shares(Times all, Shift logRatio) {
  /** The chance that any function's interval misses its true change. */
  static final double ALPHA = 0.03;

  /** No sampler is faster than this. */
  private static final double SAMPLES_A_SECOND = 2500;

  double ofBaseline(Times part) {
    return part.inBaseline() / all.inBaseline();
  }

  /** As a share of the baseline's time. */
  double ofContender(Times part) {
    return ratio() * part.inContender() / all.inContender();
  }

  double change(Times part) {
    return ofContender(part) - ofBaseline(part);
  }

  Interval interval(Times part) {
    Shift timed = logRatio.times(ofContender(part));
    double reach = Shift.sum(List.of(sampled(part), timed)).reach(alpha(part));
    return new Interval(change(part) - reach, change(part) + reach);
  }

  /** How far the interval would reach if the ratio had no error. More samples narrow only this. */
  double samplingReach(Times part) {
    return sampled(part).reach(alpha(part));
  }

  private double ratio() {
    return Math.exp(logRatio.mean());
  }

  /**
   * Functions share the error level as they share the time. So hundreds of tiny ones do not blunt
   * the few that matter, and the level holds however many there are.
   */
  private double alpha(Times part) {
    return ALPHA * Math.max(1e-6, (ofBaseline(part) + ofContender(part) / ratio()) / 2);
  }

  /** The change, with the error that the spread between batches gives it. */
  private Shift sampled(Times part) {
    int batches = all.baseline().length;
    double before = ofBaseline(part);
    double after = ofContender(part) / ratio();
    double[] surprises = surprises(part.baseline(), all.baseline(), before);
    double[] contenders = surprises(part.contender(), all.contender(), after);
    Arrays.setAll(surprises, i -> ratio() * contenders[i] - surprises[i]);
    // A few batches may agree by luck, so the error is never less than that of counting samples.
    double counting =
        before * (1 - before) / (all.inBaseline() * SAMPLES_A_SECOND)
            + ratio() * ratio() * after * (1 - after) / (all.inContender() * SAMPLES_A_SECOND);
    double variance = Math.max(Sample.of(surprises).varianceOfMean(), counting);
    return new Shift(change(part), Math.sqrt(variance), batches - 1, batches);
  }

  /** How far each batch is from the share of all. A longer batch weighs more. */
  private static double[] surprises(double[] part, double[] whole, double share) {
    double usual = Arrays.stream(whole).average().orElseThrow();
    return IntStream.range(0, part.length)
        .mapToDouble(i -> (part[i] - share * whole[i]) / usual)
        .toArray();
  }
}
