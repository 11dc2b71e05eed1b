package dev.bakeoff.worker;

import dev.bakeoff.text.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The sums over one operation's slices.
 *
 * @param allocatedBytes null unless the worker counted them in every slice
 */
public record SliceTotals(double repetitions, double seconds, @Nullable Double allocatedBytes) {
  static final SliceTotals NONE = new SliceTotals(0, 0, 0.0);

  private static final Pattern ANSWER =
      Pattern.compile(SliceServer.TIMED + " ([1-9]\\d{0,17}) (\\d{1,18})(?: (\\d{1,18}))?");

  /** Adds the slice in a worker's answer, or throws {@link BadInput} if it is not one. */
  SliceTotals plus(String answer) {
    Matcher slice = ANSWER.matcher(answer);
    if (!slice.matches()) {
      throw new BadInput(
          "\"" + answer + "\" is not \"timed REPETITIONS NANOSECONDS\" in whole numbers");
    }
    String bytes = slice.group(3);
    return new SliceTotals(
        repetitions + Double.parseDouble(slice.group(1)),
        seconds + Double.parseDouble(slice.group(2)) / 1e9,
        bytes == null || allocatedBytes == null
            ? null
            : allocatedBytes + Double.parseDouble(bytes));
  }

  /** A mean, not a minimum, so that garbage collection is paid for. */
  public double secondsEach() {
    return seconds / repetitions;
  }

  public @Nullable Double allocatedBytesEach() {
    return allocatedBytes == null ? null : allocatedBytes / repetitions;
  }
}
