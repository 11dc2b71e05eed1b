package dev.bakeoff.importer;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** The mark before the fraction of a number. The other mark, or a space, may group thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final Pattern number;

  DecimalMark(char mark, char grouping) {
    this.mark = mark;
    String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + grouping + "\\h'’_]\\d{3})++)";
    String fraction = "[" + mark + "]";
    number =
        Pattern.compile(
            "[-+]?(?:"
                + whole
                + "(?:"
                + fraction
                + "\\d*)?|"
                + fraction
                + "\\d+)(?:[eE][-+]?\\d+)?");
  }

  /** The marks with which the text is a number. Both fit 981, and both fit 1.251. */
  static List<DecimalMark> fitting(String text) {
    return Arrays.stream(values()).filter(each -> each.read(text).isPresent()).toList();
  }

  OptionalDouble read(String text) {
    // Nobody groups thousands before an exponent, so 1.251e3 has a decimal point.
    if (!number.matcher(text).matches()
        || text.matches("[^" + mark + "]*[^-+\\d" + mark + "]\\d+[eE].*")) {
      return OptionalDouble.empty();
    }
    double value =
        Double.parseDouble(text.replaceAll("[^-+eE\\d" + mark + "]", "").replace(mark, '.'));
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
