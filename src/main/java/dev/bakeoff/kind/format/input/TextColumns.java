package dev.bakeoff.kind.format.input;

import dev.bakeoff.mapping.Trees;
import dev.bakeoff.model.CaveatCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the columns that are measured as text although they hold numbers or booleans. */
final class TextColumns {
  private static final Pattern MISSING =
      Pattern.compile(
          "(?i)n/?a|n\\.a\\.|nan|null|nil|none|[-+]?inf(inity)?|\\\\N|#[\\w/]+[!?]?|[-–—.?]+| +");
  private static final Pattern PLAIN = Pattern.compile("-?(0|[1-9]\\d*)([.,]\\d+)?|true|false");
  private static final Pattern TRAILING_ZERO = Pattern.compile(".*[.,]\\d+0");
  private static final Pattern PADDED_CODE = Pattern.compile("0\\d+");

  /** A number as people write one, such as $1,200.50, (7), 12 % or 1e5; or a boolean. */
  private static final Pattern VALUE =
      Pattern.compile(
          """
          \\h* [-+−(]? \\p{Sc}? \\h? -?
          (?: (?: \\d+ | \\d{1,3} ([,.'\\h]) \\d{3} (?: \\1 \\d{3}){0,5} ) (?: (?!\\1) [.,．] \\d* )? | \\. \\d+ )
          (?: e [-+]? \\d+ )? \\h? [-%)\\p{Sc}]? \\h*
          | \\h* (?: true | false ) \\h*
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);

  private static final int LONGEST_VALUE = 60;

  private final List<String> keys = new ArrayList<>();
  private final List<Cell> causes = new ArrayList<>();

  /** A cell that is neither empty nor null. */
  record Cell(long line, String text) {}

  static boolean mayMeanMissing(String text) {
    return MISSING.matcher(text).matches();
  }

  private static boolean isValue(Cell cell) {
    return cell.text.length() <= LONGEST_VALUE && VALUE.matcher(cell.text).matches();
  }

  /**
   * Remembers a text column for the caveat, if more of its cells look like values than like words.
   */
  void consider(String key, List<Cell> cells) {
    long values = 0;
    long words = 0;
    for (Cell cell : cells) {
      // A leading zero marks a code, such as a postal one, and codes are rightly text.
      if (PADDED_CODE.matcher(cell.text).matches()) {
        return;
      }
      if (isValue(cell)) {
        values++;
      } else if (!mayMeanMissing(cell.text)) {
        words++;
      }
    }
    if (values > 0 && values >= words) {
      keys.add(Trees.show(key));
      causes.add(cause(cells));
    }
  }

  /** The cell that best shows the user why its column stayed text. */
  private static Cell cause(List<Cell> cells) {
    return cells.stream()
        .filter(cell -> !isValue(cell))
        .findFirst()
        .or(() -> cells.stream().filter(cell -> !PLAIN.matcher(cell.text).matches()).findFirst())
        .or(
            () ->
                cells.stream()
                    .filter(cell -> TRAILING_ZERO.matcher(cell.text).matches())
                    .findFirst())
        .or(() -> cells.stream().filter(cell -> cell.text.contains(",")).findFirst())
        .orElse(cells.get(0));
  }

  void report(Source source) {
    if (keys.isEmpty()) {
      return;
    }
    Optional<Cell> word = causes.stream().filter(cell -> !isValue(cell)).findFirst();
    Cell cause = word.orElse(causes.get(0));
    source.note(
        CaveatCode.COLUMN_AS_TEXT,
        cause.line,
        (keys.size() == 1 ? "the column " : "the columns ")
            + Source.firstFew(keys)
            + (keys.size() == 1 ? " is" : " are")
            + " measured as text, because of cells like "
            + Trees.show(cause.text)
            + ". That changes sizes and times. "
            + (word.isPresent()
                ? "If it stands for a missing value, give --null " + asArgument(cause.text) + "."
                : "To have them typed, write the values plainly and alike, as in 1200.5, or give"
                    + " --decimal comma for 1200,5."));
  }

  private static String asArgument(String text) {
    if (text.length() > LONGEST_VALUE || !text.matches("[^'\\p{Cntrl}]+")) {
      return "with that text";
    }
    return text.matches("[\\w/.-]+") ? text : "'" + text + "'";
  }
}
