package dev.bakeoff.plan;

import dev.bakeoff.text.Words;
import java.math.BigDecimal;
import java.util.Optional;

/** How an option's text becomes a value. {@link ValueTypes} has the common ones. */
public interface ValueType<T> {
  /** Throws {@link BadInput} with what is wrong; the option's name and place are added for it. */
  T read(String text);

  /** A value as a user would write it, for the help and for a journal's spec. */
  default String write(T value) {
    if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value instanceof Enum<?> constant ? Words.of(constant) : String.valueOf(value);
  }

  /** Whether its flag takes no value at all. */
  default boolean isSwitch() {
    return false;
  }

  /** How many words its flag takes. Each word is a value. */
  default int words() {
    return 1;
  }

  /** For a flag whose value may be left out: the text that then stands for it. */
  default Optional<String> impliedText() {
    return Optional.empty();
  }

  /** For a {@link Section}: its keys. Such an option has no flag. */
  default Optional<OptionTable> keys() {
    return Optional.empty();
  }

  /** For a name with a value: what joins the two. A study file may give these as a mapping. */
  default Optional<String> pairSeparator() {
    return Optional.empty();
  }
}
