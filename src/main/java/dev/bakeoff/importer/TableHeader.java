package dev.bakeoff.importer;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The header of a table of results: which column holds what. */
final class TableHeader {
  private static final Pattern BRACKETED =
      Pattern.compile("(.*\\S)\\s*[(\\[](?:in )?([^()\\[\\]]+)[)\\]]");
  private static final Pattern VALUE_IN_UNIT =
      Pattern.compile("(?i)(value|result)(?:[ _]in)?\\s*[ _/,-]\\s*(.+)");

  /** A column's spellings are in order of preference, without case, spaces or punctuation. */
  enum Column {
    ROUND(
        "round rounds roundno roundnumber roundid run runno runnumber runid trial iteration"
            + " iter repetition rep repeat sample"),
    CONTENDER(
        "contender contenders contendername candidate variant implementation impl version"
            + " command name"),
    METRIC("metric metrics metricname measure"),
    VALUE("value values val metricvalue result measurement"),
    CASE("case cases casename testcase scenario workload benchmark"),
    UNIT("unit units uom unitofmeasure metricunit valueunit"),
    BETTER("better direction betteris higherisbetter lowerisbetter");

    private final String spellings;

    Column(String spellings) {
      this.spellings = spellings;
    }
  }

  static final List<Column> REQUIRED =
      List.of(Column.ROUND, Column.CONTENDER, Column.METRIC, Column.VALUE);

  /** A name and the unit that follows it, such as {@code time (ms)}; the unit may be empty. */
  record Labelled(String name, String unit) {
    static Labelled of(String text) {
      Matcher parts = BRACKETED.matcher(text);
      return parts.matches() && Unit.known(parts.group(2)).isPresent()
          ? new Labelled(parts.group(1), parts.group(2))
          : new Labelled(text, "");
    }
  }

  private final List<String> titles;
  private final List<Labelled> labels = new ArrayList<>();
  private final List<String> keys;
  private final Map<Column, Integer> positions = new EnumMap<>(Column.class);

  TableHeader(List<String> cells) {
    titles = cells.stream().map(String::strip).toList();
    for (String title : titles) {
      Matcher parts = BRACKETED.matcher(title);
      boolean hasUnit =
          parts.matches()
              || (parts.usePattern(VALUE_IN_UNIT).matches()
                  && Unit.known(parts.group(2)).isPresent());
      labels.add(hasUnit ? new Labelled(parts.group(1), parts.group(2)) : new Labelled(title, ""));
    }
    keys = labels.stream().map(label -> key(label.name)).toList();
    for (Column column : Column.values()) {
      Arrays.stream(column.spellings.split(" "))
          .filter(keys::contains)
          .findFirst()
          .ifPresent(spelling -> positions.put(column, keys.indexOf(spelling)));
    }
  }

  static String key(String text) {
    return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d]", "");
  }

  List<Column> missing() {
    return REQUIRED.stream().filter(column -> !positions.containsKey(column)).toList();
  }

  /** Refuses a header in which two columns could be the same thing. */
  void requireDistinct() {
    positions.forEach(
        (column, position) -> {
          if (keys.lastIndexOf(keys.get(position)) != position) {
            throw new BadInput("two columns hold the " + Words.of(column) + "; rename one");
          }
        });
  }

  /** Whether a row is this header again or another, as where two tables were joined. */
  boolean mayBeHeader(List<String> cells) {
    return cell(cells, Column.VALUE).chars().noneMatch(Character::isDigit)
        || cell(cells, Column.ROUND).chars().noneMatch(Character::isDigit);
  }

  /** The unit in the title of the values' column; empty if there is none. */
  String valueUnit() {
    return labels.get(positions.getOrDefault(Column.VALUE, 0)).unit;
  }

  /** The title of a column as {@link #key} spells it; empty if there is no such column. */
  String spelling(Column column) {
    Integer position = positions.get(column);
    return position == null ? "" : keys.get(position);
  }

  String cell(List<String> cells, Column column) {
    Integer position = positions.get(column);
    if (position == null || position >= cells.size()) {
      return "";
    }
    // An accent can be stored in two ways that look alike, and both must give one name.
    String cell =
        Normalizer.normalize(cells.get(position), Normalizer.Form.NFC)
            .replace('\u00A0', ' ')
            .strip();
    // An export guards against formulas with an apostrophe.
    return cell.startsWith("'") ? cell.replaceFirst("^'(?=[-=+@])", "") : cell;
  }

  int width() {
    return titles.size();
  }

  /**
   * Some programs leave off a row's empty cells at the end, which harms only if they are needed.
   */
  int neededCells() {
    return Collections.max(positions.values()) + 1;
  }

  /** Refuses a row that lacks what every row needs, or has what must not be ignored. */
  void check(List<String> cells) {
    for (Column column : REQUIRED) {
      if (cell(cells, column).isEmpty()) {
        throw new BadInput("its " + Words.of(column) + " is empty");
      }
    }
    for (int i = 0; i < Math.min(cells.size(), titles.size()); i++) {
      if (!positions.containsValue(i)) {
        requireHarmless(titles.get(i), cells.get(i).strip());
      }
    }
  }

  /** Ignoring a column of units or directions would change the verdict. */
  private void requireHarmless(String title, String cell) {
    boolean unit =
        !positions.containsKey(Column.UNIT)
            && (cell.length() > 1 || cell.equals("s"))
            && Unit.known(cell).filter(known -> !known.base().equals("1")).isPresent();
    boolean direction =
        !positions.containsKey(Column.BETTER) && key(cell).matches("(lower|higher)(isbetter)?");
    if (unit || direction) {
      throw new BadInput(
          "the column '"
              + title
              + "' holds '"
              + cell
              + "', but Bakeoff does not know its title; call it "
              + (unit ? "unit" : "better")
              + ", or remove it");
    }
  }
}
