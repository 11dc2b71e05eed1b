package dev.bakeoff.trial;

import com.google.re2j.Matcher;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Text;
import java.util.regex.Pattern;

/**
 * The number that a named group of {@code --extract} matched. The group may hold only a part of it,
 * as {@code \d+} does of 1.5, so the output on both sides is read too.
 */
final class Extracted {
  private static final int REACH = 40;
  private static final Pattern START_OF_NUMBER = Pattern.compile("\\s*[-+−]?\\.?\\d");

  /** Anything that people write as one number, whether or not it can be read in just one way. */
  private static final Pattern WRITTEN_NUMBER =
      Pattern.compile(
          """
          (?: (?: (?<![\\w.)\\]-]) [-−] )?                # a sign, which run-3 and 1-3 do not have
              (?<![\\w.])
              (?: \\d{1,3} (?: [\\x20\\u00a0\\u2009\\u202f] \\d{3} (?!\\d) )+ | \\.? \\d+ )
              (?: [,.'’_:] \\d+ )*
            | \\d+ (?: [,.] \\d+ )*                       # after a letter, as in p99:5 or x1.5
          )
          (?: [eE] [-+]? \\d+ )?
          (?: [kKMG] \\b )?
          """,
          Pattern.COMMENTS);

  private final com.google.re2j.Pattern pattern;
  private final String name;
  private final String output;
  private final int matchStart;
  private final int matchEnd;
  private final int start;
  private final int end;

  Extracted(Matcher match, String name, String output) {
    this.pattern = match.pattern();
    this.name = name;
    this.output = output;
    matchStart = match.start();
    matchEnd = match.end();
    start = match.start(name);
    end = match.end(name);
  }

  /** A word, such as a column's heading, was never meant as a value. */
  static boolean isNumber(String text) {
    return START_OF_NUMBER.matcher(text).lookingAt();
  }

  /** The whole number. It throws for one such as 1,100, which is 1.1 to half of the world. */
  double value() {
    int from = isSpelledOut(start - 1) ? start : Math.max(0, start - REACH);
    int to = isSpelledOut(end) ? end : Math.min(output.length(), end + REACH);
    int first = start;
    int last = end;
    java.util.regex.Matcher number = WRITTEN_NUMBER.matcher(output).region(from, to);
    while (number.find()) {
      if (number.start() < end && number.end() > start) {
        first = Math.min(first, number.start());
        last = Math.max(last, number.end());
      }
    }
    String whole = output.substring(first, last).strip();
    String hint =
        first == start && last == end
            ? ""
            : ", or, if only "
                + output.substring(start, end)
                + " is meant, put what stands beside it into the pattern";
    return Quantities.number(whole.replace('−', '-'))
        .orElseThrow(
            () ->
                new BadInput(
                    name
                        + " is "
                        + Text.cut(whole, REACH)
                        + ", which is not a plain number. Have the program print one such as"
                        + " 1234.5"
                        + hint));
  }

  /**
   * Whether the pattern asks for this very character, as it does for the comma between two columns.
   * The number then ends there. A wildcard would match any other character too.
   */
  private boolean isSpelledOut(int index) {
    if (index < matchStart || index >= matchEnd) {
      return false;
    }
    Matcher other =
        pattern.matcher(
            output.substring(matchStart, index) + '\0' + output.substring(index + 1, matchEnd));
    return !other.matches()
        || other.start(name) != start - matchStart
        || other.end(name) != end - matchStart;
  }
}
