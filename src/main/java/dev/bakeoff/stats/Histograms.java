package dev.bakeoff.stats;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** Latency histograms as a journal keeps them: HdrHistogram's compressed form, in Base64. */
public final class Histograms {
  private Histograms() {}

  public static String encode(Histogram nanos) {
    ByteBuffer buffer = ByteBuffer.allocate(nanos.getNeededByteBufferCapacity());
    int length = nanos.encodeIntoCompressedByteBuffer(buffer);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
  }

  static Histogram decode(String encoded) throws DataFormatException {
    return Histogram.decodeFromCompressedByteBuffer(
        ByteBuffer.wrap(Base64.getDecoder().decode(encoded)), 0);
  }

  /** All of a contender's trials together; empty if they kept none. */
  public static Optional<Histogram> pooled(ContenderResult contender) {
    Histogram all = new Histogram(3);
    for (Trial trial : contender.trials()) {
      String encoded = trial.outcome().details().get(Outcome.HISTOGRAM);
      try {
        if (encoded != null) {
          all.add(decode(encoded));
        }
      } catch (DataFormatException | RuntimeException e) {
        throw new BadInput(
            "the histogram of " + contender.name() + " in round " + trial.round() + " is damaged");
      }
    }
    return all.getTotalCount() == 0 ? Optional.empty() : Optional.of(all);
  }

  /**
   * Whether reports show this metric over all requests, since a mean of its values would mislead.
   */
  public static boolean isPooled(Metric metric) {
    return metric.percentile() != null;
  }

  /** A percentile or the maximum over the requests of all trials; empty for any other metric. */
  public static Optional<Double> overAllRequests(ContenderResult contender, Metric metric) {
    Double percentile = metric.percentile();
    OptionalDouble highest = Arrays.stream(contender.values(metric)).max();
    if (percentile == null || highest.isEmpty()) {
      return Optional.empty();
    }
    // The pooled figure is never above every trial's own, but a histogram rounds upwards.
    return percentile == 100
        ? Optional.of(highest.getAsDouble())
        : pooled(contender)
            .map(
                nanos ->
                    Math.min(highest.getAsDouble(), nanos.getValueAtPercentile(percentile) / 1e9));
  }
}
