package dev.bakeoff.stats;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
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

  /** All of a contender's trials together; empty if they kept none. */
  public static Optional<Histogram> pooled(Standing standing) {
    Histogram all = new Histogram(3);
    for (Trial trial : standing.trials()) {
      String encoded = trial.outcome().details().get(Outcome.HISTOGRAM);
      try {
        if (encoded != null) {
          all.add(
              Histogram.decodeFromCompressedByteBuffer(
                  ByteBuffer.wrap(Base64.getDecoder().decode(encoded)), 0));
        }
      } catch (DataFormatException | RuntimeException e) {
        throw new BadInput(
            "the histogram of " + standing.name() + " in round " + trial.round() + " is damaged");
      }
    }
    return all.getTotalCount() == 0 ? Optional.empty() : Optional.of(all);
  }
}
