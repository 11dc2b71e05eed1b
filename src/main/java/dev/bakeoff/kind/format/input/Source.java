package dev.bakeoff.kind.format.input;

import dev.bakeoff.mapping.Trees;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.BadInput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A file being read: its name, for error messages, and the caveats found while reading it. */
public final class Source {
  private final String name;
  private final Map<CaveatCode, Caveat> caveats = new LinkedHashMap<>();

  public Source(String name) {
    this.name = name;
  }

  String name() {
    return name;
  }

  public List<Caveat> caveats() {
    return List.copyOf(caveats.values());
  }

  BadInput error(long line, long column, String message) {
    return new BadInput(name + ":" + line + ":" + column + ": " + message);
  }

  BadInput tooDeep(long line, long column) {
    return error(line, column, "nested more than " + Reading.DEEPEST + " deep, which is the limit");
  }

  void note(CaveatCode code, long line, String message) {
    caveats.putIfAbsent(code, code.general(name + ":" + line + ": " + message));
  }

  /** A list that is short enough for a message. */
  static String firstFew(List<String> names) {
    int shown = Math.min(names.size(), 5);
    return String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? " and " + (names.size() - shown) + " more" : "");
  }

  void noteRepeatedKey(String key, long line) {
    if (!caveats.containsKey(CaveatCode.REPEATED_KEY)) {
      note(
          CaveatCode.REPEATED_KEY,
          line,
          "the key "
              + Trees.show(key)
              + " is repeated, and only its last value is measured. Rename the others to keep"
              + " them.");
    }
  }

  /** Reads a decimal as a double, and says so the first time that loses digits. */
  double decimal(String text, long line, long column) {
    double value = Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw error(
          line,
          column,
          "the number "
              + Trees.show(text)
              + " is too large for a double; quote it to keep it as text");
    }
    if (!caveats.containsKey(CaveatCode.LOST_DIGITS) && losesDigits(text, value)) {
      note(
          CaveatCode.LOST_DIGITS,
          line,
          "decimals are held as doubles, so "
              + Trees.show(text)
              + " loses digits and is measured as "
              + value
              + ". Quote such numbers to keep them as text.");
    }
    return value;
  }

  static boolean losesDigits(String text, double value) {
    if (Math.abs(value) < Double.MIN_NORMAL) {
      return text.matches("[^eE]*[1-9].*")
          && !Double.toString(value).equalsIgnoreCase(text)
          && (value == 0 || text.length() > 6);
    }
    // A double keeps any 15 digits.
    if (text.length() <= 15) {
      return false;
    }
    BigDecimal written = new BigDecimal(text).stripTrailingZeros();
    return new BigDecimal(value)
                .round(new MathContext(written.precision(), RoundingMode.HALF_EVEN))
                .compareTo(written)
            != 0
        && BigDecimal.valueOf(value).compareTo(written) != 0;
  }
}
