package dev.bakeoff.trial;

import com.google.re2j.Matcher;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Text;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The text that a named group of {@code --extract} matched.
 *
 * <p>{@code before} and {@code after} are a little of the output beside it, where the same number
 * may go on.
 */
record Extracted(String before, String text, String after) {
  private static final int REACH = 24;
  private static final Pattern BEFORE =
      Pattern.compile("(?:-?(?:\\d[,.']?|\\d[eE][-+]?)+|(?<=\\s|^)-)\\z");
  private static final Pattern AFTER = Pattern.compile("(?:[,.']?\\d|[eE][-+]?\\d)+");

  static Extracted of(Matcher match, String name, String output) {
    int start = match.start(name);
    int end = match.end(name);
    // Where the pattern says what stands beside the group, as for a column of CSV, it is believed.
    String before =
        start > match.start() ? "" : output.substring(Math.max(0, start - REACH), start);
    String after =
        end < match.end() ? "" : output.substring(end, Math.min(output.length(), end + REACH));
    return new Extracted(before, output.substring(start, end), after);
  }

  private String wholeNumber() {
    return BEFORE.matcher(before).results().map(MatchResult::group).findFirst().orElse("")
        + text
        + AFTER
            .matcher(after)
            .results()
            .filter(more -> more.start() == 0)
            .map(MatchResult::group)
            .findFirst()
            .orElse("");
  }

  Optional<Caveat> doubt(String name) {
    if (Quantities.number(text).isEmpty()) {
      // A word, such as a column's heading, was never meant as a value.
      return text.matches("[-+]?\\d[\\d,.'_ ]*")
          ? Optional.of(
              CaveatCode.MISREAD_NUMBER.general(
                  "The last match of "
                      + name
                      + " is "
                      + Text.cut(text, REACH)
                      + ", which is not a plain number and was passed over. Have the program print"
                      + " it without separators."))
          : Optional.empty();
    }
    String whole = wholeNumber();
    return text.equals(whole)
        ? Optional.empty()
        : Optional.of(
            CaveatCode.MISREAD_NUMBER.general(
                name
                    + " was read as "
                    + text
                    + ", which is only a part of "
                    + whole
                    + ". If that is meant, have --extract match what stands beside it too."));
  }
}
