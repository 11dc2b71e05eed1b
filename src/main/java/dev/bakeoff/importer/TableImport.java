package dev.bakeoff.importer;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Delimited;
import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Unit;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table of {@code round,contender,metric,value}, and perhaps {@code case,unit,better}. */
final class TableImport {
  private static final int LINES_TO_SEARCH = 50;
  private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');

  private final Metrics metrics;
  private final TableNumbers numbers;
  private final Map<String, Map<String, Map<String, Map<Metric, Double>>>> byCaseContenderAndRound =
      new LinkedHashMap<>();

  /** The first row of each metric, in the table's order. */
  private final Map<String, TableRow> firstRows = new LinkedHashMap<>();

  private final Map<String, Metrics.Scaled> scaledByNameAndUnit = new HashMap<>();

  /** The delimiter with which a line comes nearest to a header. */
  private record Layout(char delimiter, TableHeader header) {}

  private TableImport(Metrics metrics, TableNumbers numbers) {
    this.metrics = metrics;
    this.numbers = numbers;
  }

  /** Whether the text has a header that lacks no more than so many of the required columns. */
  static boolean recognises(String text, int missing) {
    return layout(text).filter(layout -> layout.header.missing().size() <= missing).isPresent();
  }

  private static Optional<Layout> layout(String text) {
    List<Layout> layouts = new ArrayList<>();
    for (String line : text.lines().limit(LINES_TO_SEARCH).toList()) {
      for (char delimiter : DELIMITERS) {
        List<String> cells = List.of(line.replace("\"", "").split("[" + delimiter + "]", -1));
        layouts.add(new Layout(delimiter, new TableHeader(cells)));
      }
    }
    return layouts.stream().min(Comparator.comparingInt(layout -> layout.header.missing().size()));
  }

  static List<ImportedContender> read(String text, Metrics metrics, @Nullable DecimalMark decimal)
      throws IOException {
    Layout layout = layout(text).orElseThrow();
    if (!layout.header.missing().isEmpty()) {
      throw new BadInput(
          "the table has no column "
              + Words.of(layout.header.missing().get(0))
              + "; it needs round, contender, metric and value");
    }
    TableImport table = new TableImport(metrics, new TableNumbers(decimal, layout.delimiter));
    List<TableRow> rows = rows(text, layout.delimiter);
    if (rows.isEmpty()) {
      throw new BadInput("the table has no rows below its header");
    }
    rows.forEach(row -> table.numbers.sizes(row.number(), row.scale()));
    rows.forEach(row -> atLine(row.line(), () -> table.add(row)));
    List<ImportedContender> all = new ArrayList<>();
    table.byCaseContenderAndRound.forEach(
        (label, contenders) -> all.addAll(table.series(label, contenders)));
    return all;
  }

  /** Leaves out what stands above the first header. */
  private static List<TableRow> rows(String text, char delimiter) throws IOException {
    List<TableRow> rows = new ArrayList<>();
    TableHeader header = null;
    for (Delimited.Row row : Delimited.rows(new StringReader(text), delimiter, "line")) {
      TableHeader above = header;
      TableHeader next =
          above == null || above.mayBeHeader(row.cells()) ? new TableHeader(row.cells()) : null;
      if (next != null && next.missing().isEmpty()) {
        header = next;
        atLine(row.line(), next::requireDistinct);
      } else if (above != null) {
        atLine(row.line(), () -> rows.add(TableRow.of(row.line(), above, row.cells())));
      }
    }
    return rows;
  }

  private static void atLine(long line, Runnable step) {
    try {
      step.run();
    } catch (BadInput e) {
      throw new BadInput("line " + line + ": " + e.getMessage());
    }
  }

  private void add(TableRow row) {
    double value = numbers.read(row.number(), row.scale());
    String name = metrics.firstSpelling(row.metric());
    TableRow first = firstRows.computeIfAbsent(name, unused -> row);
    Metrics.Scaled scaled =
        scaledByNameAndUnit.computeIfAbsent(
            name + "\n" + row.unit(), key -> scaled(name, row, first));
    if (row.better() != null) {
      metrics.state(name, row.better());
    }
    Double earlier =
        byCaseContenderAndRound
            .computeIfAbsent(row.caseLabel(), key -> new LinkedHashMap<>())
            .computeIfAbsent(row.contender(), key -> new LinkedHashMap<>())
            .computeIfAbsent(row.round(), key -> new LinkedHashMap<>())
            .put(scaled.metric(), value * scaled.factor());
    if (earlier != null) {
      throw new BadInput("this round, contender and metric were given above");
    }
  }

  /** Refuses a unit that cannot be converted to that of the metric's first row. */
  private Metrics.Scaled scaled(String name, TableRow row, TableRow first) {
    metrics.alias(name + " (" + row.unit() + ")", name);
    metrics.alias(name + " [" + row.unit() + "]", name);
    Metrics.Scaled above = metrics.read(name, first.unit());
    boolean known = Unit.known(row.unit()).isPresent() && Unit.known(first.unit()).isPresent();
    if (!known && row.unit().equalsIgnoreCase(first.unit())) {
      return above;
    }
    Metrics.Scaled scaled = metrics.read(name, row.unit());
    if (!known || !scaled.metric().equals(above.metric())) {
      throw new BadInput(
          name
              + " has "
              + Metrics.describeUnit(row.unit())
              + " here, but "
              + Metrics.describeUnit(first.unit())
              + " on line "
              + first.line()
              + (row.unit().isEmpty() || first.unit().isEmpty()
                  ? "; give the missing unit with " + MetricFlag.remedy(name)
                  : "; write both in one unit"));
    }
    return scaled;
  }

  private List<ImportedContender> series(
      String label, Map<String, Map<String, Map<Metric, Double>>> contenders) {
    List<String> rounds =
        contenders.values().stream()
            .flatMap(byRound -> byRound.keySet().stream())
            .distinct()
            .sorted(Comparator.comparingDouble(round -> Quantities.number(round).orElse(0)))
            .toList();
    List<String> complete =
        rounds.stream()
            .filter(
                round ->
                    contenders.values().stream().allMatch(byRound -> byRound.containsKey(round)))
            .toList();
    if (complete.isEmpty()) {
      throw new BadInput(
          "no round has a row for every contender"
              + (label.isEmpty() ? "" : " of " + label)
              + " ("
              + String.join(", ", contenders.keySet())
              + "); check their spelling, and number the rounds alike for each");
    }
    Map<String, String> parameters = parameters(label);
    List<ImportedContender> all = new ArrayList<>();
    contenders.forEach(
        (name, byRound) -> {
          List<Outcome> samples =
              complete.stream().map(round -> sample(requireNonNull(byRound.get(round)))).toList();
          ImportedContender series =
              ImportedContender.of(Identity.ofContender(parameters, name), samples)
                  .seated(new ImportedContender.Position(parameters, name, Map.of(), true));
          all.add(withGaps(series, rounds.size() - byRound.size()));
        });
    return all;
  }

  /** The table's first metric comes first, however the rows of a round are ordered. */
  private Outcome sample(Map<Metric, Double> values) {
    List<String> order = List.copyOf(firstRows.keySet());
    Map<Metric, Double> ordered = new LinkedHashMap<>();
    values.entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> order.indexOf(entry.getKey().name())))
        .forEach(entry -> ordered.put(entry.getKey(), entry.getValue()));
    return Outcome.measured(ordered);
  }

  private static ImportedContender withGaps(ImportedContender series, int missingRounds) {
    if (missingRounds > 0) {
      return series.with(
          CaveatCode.INCOMPLETE_ROUNDS,
          "It is missing from "
              + Words.count(missingRounds, "round")
              + ", which are left out for everyone. Find out why: it may have failed there.");
    }
    List<String> patchy =
        series.metrics().stream()
            .map(Metric::name)
            .filter(name -> !series.samples().stream().allMatch(sample -> sample.has(name)))
            .toList();
    return patchy.isEmpty()
        ? series
        : series.with(
            CaveatCode.INCOMPLETE_ROUNDS,
            "Some of its rounds lack "
                + String.join(" or ", patchy)
                + ", and are left out of that comparison. Find out why: it may have failed there.");
  }

  /** Reads {@code a=1, b=2} as Bakeoff writes it. Any other label is the parameter "case". */
  private static Map<String, String> parameters(String label) {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String part : label.isEmpty() ? new String[0] : label.split(", (?=[\\w-]+=)", -1)) {
      parameters.put(
          part.matches("[\\w-]+=.*") ? part.substring(0, part.indexOf('=')) : "case",
          part.replaceFirst("^[\\w-]+=", ""));
    }
    return parameters;
  }
}
