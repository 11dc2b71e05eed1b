package dev.bakeoff.importer;

import dev.bakeoff.importer.TableHeader.Column;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Unit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a table of results, with the unit taken from wherever it was written.
 *
 * @param number the value without its unit
 * @param unit empty if the table gives none
 * @param better null if the table does not say
 */
record TableRow(
    long line,
    String caseLabel,
    String round,
    String contender,
    String metric,
    String number,
    String unit,
    Metric.@Nullable Better better) {
  private static final Pattern WITH_UNIT = Pattern.compile("(.*\\d)\\h*([\\p{L}%/][^\\d]*)");

  static TableRow of(long line, TableHeader header, List<String> cells) {
    header.check(cells);
    String value = header.cell(cells, Column.VALUE).replace('−', '-');
    Matcher parts = WITH_UNIT.matcher(value);
    boolean hasUnit = parts.matches() && Unit.known(parts.group(2)).isPresent();
    TableHeader.Labelled metric = TableHeader.Labelled.of(header.cell(cells, Column.METRIC));
    return new TableRow(
        line,
        header.cell(cells, Column.CASE),
        header.cell(cells, Column.ROUND).replaceFirst("[.,]0+$", "").replaceFirst("^0+(?=\\d)", ""),
        header.cell(cells, Column.CONTENDER),
        metric.name(),
        hasUnit ? parts.group(1) : value,
        unit(
            hasUnit ? parts.group(2) : "",
            header.cell(cells, Column.UNIT),
            metric.unit(),
            header.valueUnit()),
        better(header.cell(cells, Column.BETTER), header.spelling(Column.BETTER)));
  }

  /** A unit beside the number is the number's own. Units given elsewhere must agree. */
  private static String unit(String besideNumber, String... elsewhere) {
    if (!besideNumber.isEmpty()) {
      return besideNumber;
    }
    List<String> given = Stream.of(elsewhere).filter(unit -> !unit.isEmpty()).toList();
    if (given.stream().map(Unit::parse).distinct().count() > 1) {
      throw new BadInput("its value is said to be in " + String.join(" and in ", given));
    }
    return given.isEmpty() ? "" : given.get(0);
  }

  private static Metric.@Nullable Better better(String cell, String title) {
    String word = TableHeader.key(cell).replaceFirst("(is)?better$", "");
    if (cell.isEmpty()) {
      return null;
    }
    if (title.endsWith("isbetter") && word.matches("true|yes|y|1|false|no|n|0")) {
      boolean higher = word.matches("true|yes|y|1") == title.startsWith("higher");
      return higher ? Metric.Better.HIGHER : Metric.Better.LOWER;
    }
    if (word.matches("lower|low|less|smaller|min|minimi[sz]e|down")) {
      return Metric.Better.LOWER;
    }
    if (word.matches("higher|high|more|larger|bigger|greater|max|maximi[sz]e|up")) {
      return Metric.Better.HIGHER;
    }
    // A column called "direction" can hold other things, such as "upload".
    if (title.equals("direction")) {
      return null;
    }
    throw new BadInput("'" + cell + "' is not one of lower, higher");
  }

  /** The same for rows of one metric and unit. */
  String scale() {
    return (metric + "\n" + unit).toLowerCase(Locale.ROOT);
  }
}
