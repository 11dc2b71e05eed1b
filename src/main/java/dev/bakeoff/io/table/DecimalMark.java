package dev.bakeoff.io.table;

import java.util.OptionalDouble;
import java.util.regex.Pattern;

/** The mark before the fraction of a number. The other mark, or a space, may group thousands. */
public enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.');

  private final char mark;
  private final Pattern number;
  private final Pattern grouping;

  DecimalMark(char mark, char otherMark) {
    this.mark = mark;
    grouping = Pattern.compile("[" + otherMark + "\\h'’_]");
    // Nobody groups thousands before an exponent, so 1.251e3 has a decimal point.
    number =
        Pattern.compile(
            """
            [-+]? (?: (?: \\d+ (?: MARK \\d* )? | MARK \\d+ ) (?: [eE] [-+]? \\d+ )?
                    | [1-9] \\d{0,2} (GROUPING) \\d{3} (?: \\1 \\d{3} )*+ (?: MARK \\d* )? )
            """
                .replace("MARK", "[" + mark + "]")
                .replace("GROUPING", grouping.pattern()),
            Pattern.COMMENTS);
  }

  public static boolean isNumber(String text) {
    return POINT.fits(text) || COMMA.fits(text);
  }

  /** Whether the text is a number with this mark. Both marks fit 981, and both fit 1.251. */
  boolean fits(String text) {
    return number.matcher(text).matches();
  }

  /** Empty unless the text is a finite number with this mark. */
  public OptionalDouble read(String text) {
    if (!fits(text)) {
      return OptionalDouble.empty();
    }
    double value = Double.parseDouble(grouping.matcher(text).replaceAll("").replace(mark, '.'));
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
