package dev.bakeoff.journal.imports;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.journal.Delimited;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Unit;
import dev.bakeoff.model.Words;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A table of {@code round,contender,metric,value}, and perhaps {@code case,unit,better}. */
final class TableImport {
  private static final List<String> REQUIRED = List.of("round", "contender", "metric", "value");

  private final Map<String, Map<String, Map<String, Map<Metric, Double>>>> byCaseContenderAndRound =
      new LinkedHashMap<>();
  private final Map<String, Metric> metrics = new HashMap<>();

  private TableImport() {}

  static boolean recognises(String text) {
    return text.lines()
        .limit(20)
        .anyMatch(line -> REQUIRED.stream().allMatch(line.toLowerCase(Locale.ROOT)::contains));
  }

  static List<Series> read(String text) throws IOException {
    char delimiter =
        Delimited.likelyDelimiters(text.substring(0, Math.min(text.length(), 1 << 16))).get(0);
    TableImport table = new TableImport();
    List<String> header = List.of();
    for (Delimited.Row row : Delimited.rows(new StringReader(text), delimiter, "line")) {
      List<String> names =
          row.cells().stream().map(cell -> cell.strip().toLowerCase(Locale.ROOT)).toList();
      if (names.containsAll(REQUIRED)) {
        header = names;
      } else if (!header.isEmpty()) {
        try {
          table.add(header, row.cells(), delimiter);
        } catch (BadInput e) {
          throw new BadInput("line " + row.line() + ": " + e.getMessage());
        }
      }
    }
    List<Series> all = new ArrayList<>();
    table.byCaseContenderAndRound.forEach(
        (label, contenders) -> all.addAll(series(label, contenders)));
    return all;
  }

  private void add(List<String> header, List<String> cells, char delimiter) {
    if (cells.size() < header.size()
        || !cells.stream().skip(header.size()).allMatch(String::isBlank)) {
      throw new BadInput(
          "it has " + Words.count(cells.size(), "cell") + " and the header has " + header.size());
    }
    // An export guards against formulas with an apostrophe.
    UnaryOperator<String> cell =
        name ->
            header.contains(name)
                ? cells.get(header.indexOf(name)).strip().replaceFirst("^'(?=[-=+@])", "")
                : "";
    REQUIRED.stream()
        .filter(name -> cell.apply(name).isEmpty())
        .findFirst()
        .ifPresent(
            name -> {
              throw new BadInput("its " + name + " is empty");
            });
    String written = cell.apply("value");
    if (written.matches("-?[1-9]\\d{0,2},\\d{3}")) {
      throw new BadInput(
          "cannot tell whether "
              + written
              + " has a decimal comma or a thousands separator; write it with a point, or with"
              + " neither");
    }
    double value =
        Quantities.number(delimiter == ',' ? written : written.replace(',', '.'))
            .orElseThrow(() -> new BadInput("the value '" + written + "' is not a number"));
    String name = cell.apply("metric");
    Unit unit = Unit.parse(cell.apply("unit"));
    String usual = (unit.base().endsWith("/s") || name.equals("throughput")) ? "higher" : "lower";
    Metric metric =
        new Metric(
            name,
            unit.base(),
            Words.parse(
                Metric.Better.class,
                cell.apply("better").isEmpty()
                    ? usual
                    : cell.apply("better").toLowerCase(Locale.ROOT)),
            false);
    if (!metrics.computeIfAbsent(name, unused -> metric).equals(metric)) {
      throw new BadInput(name + " had another unit or direction above");
    }
    Double earlier =
        byCaseContenderAndRound
            .computeIfAbsent(cell.apply("case"), key -> new LinkedHashMap<>())
            .computeIfAbsent(cell.apply("contender"), key -> new LinkedHashMap<>())
            .computeIfAbsent(
                cell.apply("round").replaceFirst("\\.0+$", ""), key -> new LinkedHashMap<>())
            .put(metric, value * unit.factor());
    if (earlier != null) {
      throw new BadInput("this round, contender and metric were given above");
    }
  }

  private static List<Series> series(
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
          "no round has a row for every contender" + (label.isEmpty() ? "" : " of " + label));
    }
    Map<String, String> parameters = new LinkedHashMap<>();
    for (String part : label.isEmpty() ? new String[0] : label.split(", (?=[\\w-]+=)", -1)) {
      parameters.put(
          part.matches("[\\w-]+=.*") ? part.substring(0, part.indexOf('=')) : "case",
          part.replaceFirst("^[\\w-]+=", ""));
    }
    List<Series> all = new ArrayList<>();
    contenders.forEach(
        (name, byRound) -> {
          Series series =
              new Series(
                  parameters,
                  name,
                  Map.of(),
                  complete.stream()
                      .map(round -> Outcome.measured(requireNonNull(byRound.get(round))))
                      .toList(),
                  true,
                  List.of());
          all.add(
              byRound.size() == rounds.size()
                  ? series
                  : series.with(
                      "incomplete_rounds",
                      "It is missing from "
                          + Words.count(rounds.size() - (long) byRound.size(), "round")
                          + ", which are left out for everyone. Find out why: it may have failed"
                          + " there."));
        });
    return all;
  }
}
