package dev.bakeoff.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the steps and drifts in a study's series.
 *
 * <p>Each series is cut into {@link Piece}s, and each jump and slope gets Student's test. That test
 * trusts in thin tails, so a level must also last longer than the study's outliers would by chance.
 * It also trusts in independent values, so noise that lingers from run to run counts for more.
 */
public final class Steps {
  /** The error level of a whole study. It is below 5%, as no test on a history is exact. */
  public static final double ALPHA = 0.02;

  /** A value is left out if it is this many times the noise beyond both its neighbours. */
  private static final double OUTLYING = 4;

  /** So many times the noise. */
  private static final double VAST = 20;

  /** The 95% point of the likelihood ratio for the place of a step (Hinkley's distribution). */
  private static final double DOUBT_OF_PLACE = 7.35;

  /** Noise that lingers more than this is as good as a change of level. */
  private static final double MOST_LINGERING = 0.8;

  /** A history of so many runs says too little about its noise, other than its size. */
  private static final int SHORT = 19;

  private final double typical;
  private final double lingering;
  private final int others;
  private final double alpha;
  private final double[] spikes;

  /**
   * One series.
   *
   * @param isLog whether the values are logarithms, whose noise can be likened to other series'
   * @param exact whether its metric is the same in every trial
   */
  @SuppressWarnings("ArrayRecordComponent") // Two series are never compared.
  public record Values(double[] values, boolean isLog, boolean exact) {}

  private Steps(List<Values> study, double alpha) {
    List<Values> noisy = study.stream().filter(each -> !isNoiseless(each)).toList();
    double[] noises =
        noisy.stream().filter(Values::isLog).mapToDouble(each -> scatter(each.values)).toArray();
    this.typical = noises.length == 0 ? 0 : Sample.median(noises);
    this.others = Math.max(0, noises.length - 1);
    this.alpha = alpha;
    this.lingering = lingeringOf(noisy);
    this.spikes =
        noisy.stream()
            .flatMapToDouble(each -> Arrays.stream(spikesOf(each.values, roughNoise(each))))
            .toArray();
    Arrays.sort(spikes);
  }

  /**
   * The moves of each series, in their order.
   *
   * @param alpha the chance that one unchanged series gets any
   */
  public static List<List<Move>> in(List<Values> study, double alpha) {
    Steps steps = new Steps(study, alpha);
    return study.stream()
        .map(each -> isNoiseless(each) ? changes(each.values) : steps.movesOf(each))
        .toList();
  }

  /**
   * An exact metric may still differ in every run, as the size of a file with a date in it does.
   */
  private static boolean isNoiseless(Values series) {
    int count = series.values.length;
    return count < 2 || (series.exact && changes(series.values).size() <= Math.max(4, count / 2));
  }

  private static List<Move> changes(double[] values) {
    return IntStream.range(1, values.length)
        .filter(i -> values[i] != values[i - 1])
        .mapToObj(
            i ->
                new Move(i - 1, i, i, values[i - 1], values[i] - values[i - 1], 0, Move.Shape.STEP))
        .toList();
  }

  /**
   * The noise by the smaller four fifths of the differences between neighbours, so without steps.
   */
  private static double scatter(double[] values) {
    double[] squares = new double[values.length - 1];
    Arrays.setAll(squares, i -> Math.pow(values[i + 1] - values[i], 2));
    Arrays.sort(squares);
    double mean = Sample.of(Arrays.copyOf(squares, Math.max(1, squares.length * 4 / 5))).mean();
    // For normal noise, those have this share of the variance. The floor covers rounding errors.
    return Math.max(Math.sqrt(mean / 0.876), 1e-5 * Math.sqrt(squares[squares.length - 1]));
  }

  /**
   * The share of one run's noise that is still there in the next; zero unless the study shows it
   * beyond doubt. It is how much more the values differ over two runs than over one. The cases may
   * share their noise, so each run is one witness, and a step in all of them proves nothing.
   */
  private static double lingeringOf(List<Values> study) {
    int longest = study.stream().mapToInt(each -> each.values.length).max().orElse(0);
    if (longest <= SHORT) {
      return 0;
    }
    double[] excess = new double[longest - 2];
    double overOne = 0;
    for (Values series : study) {
      double[] changes = boundedChanges(series.values);
      for (int i = 1; i < changes.length; i++) {
        double squares = (changes[i - 1] * changes[i - 1] + changes[i] * changes[i]) / 2;
        overOne += squares;
        excess[changes.length - 1 - i] += Math.pow(changes[i - 1] + changes[i], 2) - squares;
      }
    }
    Sample runs = Sample.of(excess);
    return runs.mean() > Sample.student(excess.length - 1, 0.05) * Math.sqrt(runs.varianceOfMean())
        ? Math.min(MOST_LINGERING, runs.mean() * excess.length / overOne)
        : 0;
  }

  /** The differences between neighbours in units of the noise, without a drift or any vast one. */
  private static double[] boundedChanges(double[] values) {
    double noise = scatter(values);
    double[] changes = new double[noise == 0 ? 0 : values.length - 1];
    Arrays.setAll(changes, i -> (values[i + 1] - values[i]) / noise);
    double drift = changes.length == 0 ? 0 : Sample.median(changes);
    Arrays.setAll(changes, i -> Math.max(-OUTLYING, Math.min(OUTLYING, changes[i] - drift)));
    return changes;
  }

  /** By how much lingering noise widens the error of a mean of many runs. */
  private double widening() {
    return Math.sqrt((1 + lingering) / (1 - lingering));
  }

  /** The shorter a series, the more its noise is taken to be like the others'. */
  private double roughNoise(Values series) {
    double own = scatter(series.values);
    double weight = Noise.BORROWED / (double) (Noise.BORROWED + series.values.length);
    return series.isLog && typical > 0 && own > 0 ? own * Math.pow(typical / own, weight) : own;
  }

  /** How far each inner value lies above both its neighbours or, if negative, below them. */
  private static double[] spikesOf(double[] values, double noise) {
    double[] spikes = new double[values.length - 2];
    for (int i = 0; i < spikes.length && noise > 0; i++) {
      spikes[i] = lesser(values[i + 1] - values[i], values[i + 1] - values[i + 2]) / noise;
    }
    return spikes;
  }

  /** The one that is nearer to zero; zero if their signs differ. */
  private static double lesser(double one, double other) {
    return one * other <= 0 ? 0 : Math.abs(one) < Math.abs(other) ? one : other;
  }

  private List<Move> movesOf(Values series) {
    double[] all = series.values;
    double noise = roughNoise(series);
    if (noise == 0) {
      return List.of();
    }
    double[] own = spikesOf(all, noise);
    int[] places =
        IntStream.range(0, all.length)
            .filter(i -> i == 0 || i > own.length || Math.abs(own[i - 1]) < OUTLYING)
            .toArray();
    Arrays.sort(own);
    while (true) {
      double[] values = Arrays.stream(places).mapToDouble(i -> all[i]).toArray();
      // Neighbours share the part that lingers, so their differences show too little noise.
      List<Piece> pieces = Piece.fit(values, noise * widening() / Math.sqrt(1 - lingering));
      int[] tried = places;
      places =
          IntStream.range(0, pieces.size())
              .filter(i -> !areOutliers(pieces, i, values, noise, own))
              .flatMap(i -> Arrays.stream(tried, pieces.get(i).from(), pieces.get(i).to()))
              .toArray();
      if (places.length == tried.length) {
        return judge(pieces, values, places, noiseAround(pieces, values, series)).stream()
            .map(move -> narrowed(move, all, tried))
            .toList();
      }
    }
  }

  /**
   * Whether chance could have put this many outliers in a row, going by how often a single value
   * stands out nearly as far, in the study or in this series. A first run that stands alone is
   * taken for one, since no later run can bear it out, unless it is vastly off in a short history.
   */
  private boolean areOutliers(
      List<Piece> pieces, int index, double[] values, double noise, double[] own) {
    Piece piece = pieces.get(index);
    boolean first = index == 0;
    boolean last = index == pieces.size() - 1;
    if (first && last) {
      return false;
    }
    double left = first ? pieces.get(1).at(piece.to()) : pieces.get(index - 1).at(piece.from());
    double right = last ? left : pieces.get(index + 1).at(piece.to());
    double height = lesser(piece.mean() - left, piece.mean() - right);
    if (first && piece.size() == 1 && (values.length > SHORT || Math.abs(height) < VAST * noise)) {
      return true;
    }
    if (height == 0) {
      return false;
    }
    double bar = height * 0.6;
    long beyond =
        Arrays.stream(values, piece.from(), piece.to())
            .filter(value -> (value - piece.mean() + height) / bar >= 1)
            .count();
    double rate = Math.max(shareBeyond(spikes, bar / noise), shareBeyond(own, bar / noise));
    return Math.pow(rate, (double) beyond) * (first || last ? 1 : values.length) > alpha / 25;
  }

  private static double shareBeyond(double[] sorted, double bar) {
    int found = Arrays.binarySearch(sorted, bar);
    int below = found < 0 ? -found - 1 : found;
    return (bar < 0 ? below : sorted.length - below) / Math.max(1.0, sorted.length);
  }

  /**
   * Whatever the fit took for a cut, a slope or an outlier may have been noise. So each adds back
   * what it had to save (an outlier, half), except for the one that is being tested.
   */
  private Noise noiseAround(List<Piece> pieces, double[] values, Values series) {
    double squares = 0;
    int parts = 0;
    for (Piece piece : pieces) {
      parts += piece.slope() == 0 ? 1 : 2;
      for (int i = piece.from(); i < piece.to(); i++) {
        squares += Math.pow(values[i] - piece.at(i), 2);
      }
    }
    int count = series.values.length;
    double doubtful = Math.max(0, parts - 2 + (count - values.length) / 2.0);
    squares += doubtful * Piece.penalty(count, roughNoise(series));
    return new Noise(
        Math.sqrt(squares / (count - 2)) * widening(),
        values.length - parts,
        typical * widening(),
        series.isLog ? others : 0);
  }

  private List<Move> judge(List<Piece> pieces, double[] values, int[] places, Noise noise) {
    double level = alpha / values.length;
    List<Move> moves = new ArrayList<>();
    Piece old = null;
    for (Piece piece : pieces) {
      int at = piece.from();
      if (old != null) {
        double was = old.at(at - 0.5);
        double jump = piece.at(at - 0.5) - was;
        double spread = Math.sqrt(old.varianceAtEnds() + piece.varianceAtEnds());
        if (noise.isExceededBy(jump / spread, level)) {
          moves.add(
              new Move(
                  places[lastOf(old, piece, values, noise.own())],
                  places[at],
                  places[lastOf(piece, old, values, noise.own())],
                  was,
                  jump,
                  noise.reach(0.05) * spread,
                  Math.min(old.size(), piece.size()) == 1
                      ? Move.Shape.LONE_STEP
                      : Move.Shape.STEP));
        }
      }
      double spread = (piece.size() - 1) / Math.sqrt(Piece.spanOf(piece.size()));
      double rise = piece.slope() * (piece.size() - 1);
      if (rise != 0 && noise.isExceededBy(rise / spread, level)) {
        int end = places[piece.to() - 1];
        double reach = noise.reach(0.05) * spread;
        moves.add(new Move(places[at], end, end, piece.at(at), rise, reach, Move.Shape.DRIFT));
      }
      old = piece;
    }
    return moves;
  }

  /** A run that was left out as an outlier may still be plainly on one side of a large step. */
  private static Move narrowed(Move move, double[] all, int[] kept) {
    IntPredicate leftOut = i -> Arrays.binarySearch(kept, i) < 0;
    IntToDoubleFunction progress = i -> (all[i] - move.was()) / move.size();
    int before = move.before();
    while (leftOut.test(before + 1) && Math.abs(progress.applyAsDouble(before + 1)) < 0.25) {
      before++;
    }
    int after = move.after();
    while (leftOut.test(after - 1) && Math.abs(progress.applyAsDouble(after - 1) - 1) < 0.25) {
      after--;
    }
    int at = Math.min(move.at(), after);
    return new Move(before, at, after, move.was(), move.size(), move.reach(), move.shape());
  }

  /** Of the values that surely belong to a piece, the nearest to its neighbour. */
  private static int lastOf(Piece piece, Piece neighbour, double[] values, double noise) {
    int away = piece.from() < neighbour.from() ? -1 : 1;
    int nearest = away < 0 ? piece.to() - 1 : piece.from();
    int sure = nearest;
    double loss = 0;
    for (int i = nearest; i + away >= piece.from() && i + away < piece.to(); i += away) {
      loss += Math.pow(values[i] - neighbour.at(i), 2) - Math.pow(values[i] - piece.at(i), 2);
      sure = loss < DOUBT_OF_PLACE * noise * noise ? i + away : sure;
    }
    return sure;
  }
}
