package dev.bakeoff.plan;

import dev.bakeoff.text.BadInput;
import java.util.Map;
import java.util.Optional;

/** The value of an option that is a mapping with keys of its own, as a step of a scenario is. */
public record Section(Options options, Place place) {
  /**
   * The type of a list of these. A single value in place of one stands for the table's first key.
   */
  public static ValueType<Section> with(OptionTable keys) {
    return new ValueType<>() {
      @Override
      public Section read(String text) {
        throw new BadInput("must be given in a study file");
      }

      @Override
      public Optional<OptionTable> keys() {
        return Optional.of(keys);
      }
    };
  }

  Section filled(Map<String, String> placeholders) {
    return new Section(options.filled(placeholders), place);
  }
}
