package dev.bakeoff.kind.format;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Memory;
import dev.bakeoff.text.Amounts;
import java.util.List;
import java.util.Optional;

/**
 * Decides whether a case's codecs can take turns. Verifying them has told enough: no pilot runs.
 */
record CodecSlices(List<Needs> codecs, double availableBytes) implements SlicePolicy {
  /** A case with a longer operation than this runs in whole trials. */
  static final double LONGEST_SLICED_SECONDS = 0.1;

  /**
   * What one codec's worker takes.
   *
   * @param operationSeconds the longer of encoding and decoding; 0 if it is not known
   */
  record Needs(String name, double operationSeconds, double memoryBytes) {}

  static CodecSlices of(List<CodecContender> contenders) {
    return new CodecSlices(
        contenders.stream().flatMap(contender -> contender.needs().stream()).toList(),
        Memory.available());
  }

  @Override
  public Optional<String> obstacle(Pilots pilots) {
    return obstacle();
  }

  Optional<String> obstacle() {
    for (Needs codec : codecs) {
      if (codec.operationSeconds() > LONGEST_SLICED_SECONDS) {
        return Optional.of(
            "one operation of "
                + codec.name()
                + " takes "
                + Amounts.format(codec.operationSeconds(), "s")
                + ", which is too long for a turn");
      }
    }
    double needed = codecs.stream().mapToDouble(Needs::memoryBytes).sum();
    return codecs.size() > 1 ? Memory.shortage(needed, availableBytes) : Optional.empty();
  }

  @Override
  public boolean wouldApply(List<List<Outcome>> trials) {
    return obstacle().isEmpty();
  }
}
