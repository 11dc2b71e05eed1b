package dev.bakeoff.importer;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.io.table.DecimalMark;
import dev.bakeoff.io.table.Row;
import dev.bakeoff.io.table.Table;
import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.io.table.TableNumbers;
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
import java.util.function.Predicate;

/** A table of {@code round,contender,metric,value}, and perhaps {@code case,unit,better}. */
final class TableImport {
  private final Metrics metrics;
  private final TableNumbers numbers;
  private final Map<String, Map<String, Map<String, Map<Metric, Double>>>> byCaseContenderAndRound =
      new LinkedHashMap<>();

  /** The first row of each metric, in the table's order. */
  private final Map<String, TableRow> firstRows = new LinkedHashMap<>();

  private final Map<String, Metrics.Scaled> scaledByNameAndUnit = new HashMap<>();

  private TableImport(Metrics metrics, TableNumbers numbers) {
    this.metrics = metrics;
    this.numbers = numbers;
  }

  /** Whether the text has a header that lacks no more than so many of the required columns. */
  static boolean recognises(String text, TableFlags flags, int missing) throws IOException {
    return Table.hasHeader(() -> new StringReader(text), flags, headerThatLacks(missing));
  }

  private static Predicate<List<String>> headerThatLacks(int missing) {
    return cells -> new TableHeader(cells).missing().size() <= missing;
  }

  static List<ImportedContender> read(String text, TableFlags flags, Metrics metrics)
      throws IOException {
    Table read =
        Table.read(
            () -> new StringReader(text),
            /* isTsv= */ false,
            flags,
            headerThatLacks(0),
            TableImport::mistake);
    TableImport table =
        new TableImport(metrics, new TableNumbers(flags.decimal(), read.delimiter()));
    List<TableRow> rows = rows(read);
    if (rows.isEmpty()) {
      throw new BadInput("the table has no rows below its header");
    }
    rows.forEach(row -> table.numbers.see(row.number(), row.scale()));
    rows.forEach(row -> atLine(row.line(), () -> table.add(row)));
    List<ImportedContender> all = new ArrayList<>();
    table.byCaseContenderAndRound.forEach(
        (label, contenders) -> all.addAll(table.series(label, contenders)));
    return all;
  }

  /** Tables may have been joined end to end, each below a header of its own. */
  private static List<TableRow> rows(Table table) {
    TableHeader header = new TableHeader(table.names());
    if (!header.missing().isEmpty()) {
      throw new BadInput(
          "the table has no column "
              + Words.of(header.missing().get(0))
              + "; it needs round, contender, metric and value");
    }
    atLine(table.header().line(), header::requireDistinct);
    List<TableRow> rows = new ArrayList<>();
    for (Row row : table.rows()) {
      TableHeader above = header;
      if (above.mayBeHeader(row.cells()) && headerThatLacks(0).test(row.cells())) {
        header = new TableHeader(row.cells());
        atLine(row.line(), header::requireDistinct);
      } else {
        Table.requireCells(row, above.neededCells(), above.width(), TableImport::mistake);
        atLine(row.line(), () -> rows.add(TableRow.of(row.line(), above, row.cells())));
      }
    }
    return rows;
  }

  private static BadInput mistake(long line, long column, String message) {
    return new BadInput("line " + line + ": " + message);
  }

  private static void atLine(long line, Runnable step) {
    try {
      step.run();
    } catch (BadInput e) {
      throw new BadInput("line " + line + ": " + e.getMessage());
    }
  }

  private void add(TableRow row) {
    double value = value(row);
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

  private double value(TableRow row) {
    String text = row.number();
    DecimalMark mark = numbers.markOf(text, row.scale());
    String cause = DecimalMark.isNumber(text) ? " with --decimal " + Words.of(mark) : "";
    return mark.read(text)
        .orElseThrow(() -> new BadInput("the value '" + text + "' is not a number" + cause));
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
