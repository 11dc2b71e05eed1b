package dev.bakeoff.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Judges a chained series. Its levels add up every error before them, so only the increments from
 * commit to commit are independent, and each has an error from its own rounds.
 */
public final class Increments {
  /** Fewer increments say too little about how they scatter. */
  private static final int ENOUGH = 8;

  private final double alpha;
  private final double margin;
  private final double typicalError;
  private final int count;
  private final Optional<Noise> scatter;

  /**
   * @param alpha the chance that an unchanged series gets any step or drift
   * @param margin stands in for the scatter until there are increments enough to show it
   */
  public Increments(List<Shift> increments, double alpha, double margin) {
    List<Shift> noisy = increments.stream().filter(each -> each.error() > 0).toList();
    this.alpha = alpha / (increments.size() + 1);
    this.margin = margin;
    count = noisy.size();
    typicalError =
        count == 0 ? 0 : Sample.median(noisy.stream().mapToDouble(Shift::error).toArray());
    double[] moved = increments.stream().mapToDouble(Shift::mean).filter(x -> x != 0).toArray();
    // An exact metric has no noise, unless most commits move it.
    boolean scatters = count >= ENOUGH || moved.length > Math.max(ENOUGH, increments.size() / 2);
    scatter = scatters && moved.length >= ENOUGH ? Optional.of(scatterOf(moved)) : Optional.empty();
  }

  /**
   * Two builds of the same code differ by more than their rounds can tell. The increments that are
   * plainly no steps show by how much.
   */
  private static Noise scatterOf(double[] sizes) {
    double middle = Sample.median(sizes);
    double usual = Sample.median(Arrays.stream(sizes).map(x -> Math.abs(x - middle)).toArray());
    Sample calm =
        Sample.of(Arrays.stream(sizes).filter(x -> Math.abs(x - middle) <= 8 * usual).toArray());
    return new Noise(Math.sqrt(calm.variance()), calm.size() - 1, 0, 0);
  }

  /** The mean of several measurements of one ratio, in doubt as far as they disagree. */
  public static Shift pooled(List<Shift> repeats) {
    List<Shift> judged = repeats.stream().filter(each -> each.freedom() > 0).toList();
    if (judged.size() < 2) {
      return judged.isEmpty() ? repeats.get(0) : judged.get(0);
    }
    Shift mean = Shift.sum(judged).times(1.0 / judged.size());
    // Its mean has no rounding error where all are equal, which an exact metric would take for a
    // step.
    Sample all = Sample.of(judged.stream().mapToDouble(Shift::mean).toArray());
    double between = Math.sqrt(all.varianceOfMean());
    double freedom = mean.error() == 0 ? judged.size() - 1 : mean.freedom();
    return new Shift(
        all.mean(), Math.max(mean.error(), between), Math.floor(freedom + 1e-9), mean.size());
  }

  /** A mean, from how far its 95% interval reaches. */
  public static Shift ofFigure(double mean, double reach, int rounds) {
    return rounds < Judge.FEWEST_ROUNDS
        ? new Shift(mean, 0, 0, rounds)
        : new Shift(mean, reach / Sample.student(rounds - 1, 0.05), rounds - 1, rounds);
  }

  /** The increment between two commits that were measured against one baseline. */
  public static Shift between(Shift older, Shift newer) {
    Shift sum = Shift.sum(List.of(newer, older.times(-1)));
    double fewest = Math.min(older.freedom(), newer.freedom());
    return fewest == 0 || sum.error() == 0
        ? new Shift(sum.mean(), 0, fewest, sum.size())
        : new Shift(sum.mean(), sum.error(), Math.floor(sum.freedom() + 1e-9), sum.size());
  }

  /** If an increment is a step, how far its 95% interval reaches. */
  public Optional<Double> step(Shift increment) {
    double size = increment.mean();
    Noise own =
        new Noise(increment.error(), increment.freedom(), typicalError, Math.max(0, count - 1));
    boolean exact = increment.error() == 0;
    return own.isExceededBy(size, alpha)
            && scatter
                .map(each -> each.isExceededBy(size, alpha))
                .orElse(exact || Math.abs(size) > margin)
        ? Optional.of(
            exact
                ? 0
                : Math.max(own.reach(0.05), scatter.map(each -> each.reach(0.05)).orElse(0.0)))
        : Optional.empty();
  }

  /**
   * If increments that are no steps lean one way, how far the 95% interval of their sum reaches.
   */
  public Optional<Double> drift(double[] sizes) {
    if (sizes.length < ENOUGH) {
      return Optional.empty();
    }
    Sample all = Sample.of(sizes);
    Noise noise = new Noise(Math.sqrt(all.varianceOfMean()), all.size() - 1, 0, 0);
    return noise.isExceededBy(all.mean(), alpha)
        ? Optional.of(noise.reach(0.05) * all.size())
        : Optional.empty();
  }
}
