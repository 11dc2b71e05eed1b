package dev.bakeoff.report.terminal;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report on the terminal: for each case a table, the verdict, failures and caveats. */
public final class TerminalReport {
  private static final int WIDEST_BAR = 17;
  private static final int NARROWEST_BAR = 7;
  private static final int NARROWEST_NAME = 8;
  private static final int WIDEST_NAME = 30;

  private final Display display;
  private final List<String> lines = new ArrayList<>();
  private final Set<String> explained = new HashSet<>();

  private TerminalReport(Display display) {
    this.display = display;
  }

  public static String of(Analysis analysis, Display display) {
    TerminalReport report = new TerminalReport(display);
    String title = analysis.run().study().title();
    if (title != null) {
      report.lines.add(report.paint("1", Text.wrap(title, "")));
    }
    analysis.cases().stream()
        .filter(
            result ->
                result.record().ending() != null
                    || !result.record().trials().isEmpty()
                    || analysis.cases().size() == 1)
        .forEach(report::addCase);
    if (analysis.gate() != null) {
      report.lines.add("");
      report.addGate(analysis.gate());
    }
    return String.join("\n", report.lines) + "\n";
  }

  /** The table alone, for a case that is still running. */
  public static String provisional(CaseResult result, Display display) {
    TerminalReport report = new TerminalReport(display);
    report.addTable(
        result, "provisional, after " + Words.count(result.contenders().rounds(), "round"));
    return String.join("\n", report.lines) + "\n";
  }

  /** Only what went wrong, for a run that is to print nothing else. */
  public static String problems(Analysis analysis) {
    TerminalReport report = new TerminalReport(Display.PLAIN);
    analysis.cases().forEach(report::addProblems);
    if (analysis.gate() != null && analysis.gate().decision() != RegressionGate.Decision.PASSED) {
      report.addGate(analysis.gate());
    }
    return report.lines.stream().map(line -> line + "\n").collect(joining());
  }

  private void addGate(RegressionGate gate) {
    GateSentences sentences = GateSentences.of(gate);
    lines.add(paint("1", Text.wrap(sentences.headline(), "  ")));
    sentences.others().forEach(line -> lines.add(Text.wrap("- " + line, "  ")));
  }

  private void addCase(CaseResult result) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    addRequests(result, addTable(result, Sentences.rounds(result)));
    lines.add("");
    lines.add(paint("1", Text.wrap(Sentences.verdict(result), "")));
    Sentences.notes(result).forEach(sentence -> lines.add(Text.wrap(sentence, "")));
    addProblems(result);
    for (String caveat : Sentences.caveats(result)) {
      // Over many cases, the same explanation is given once.
      lines.add(
          paint(
              "33",
              Text.wrap(
                  "! "
                      + (explained.add(caveat)
                          ? caveat
                          : caveat.replaceFirst("(?s)[ :].*", ", as above.")),
                  "  ")));
    }
  }

  private void addProblems(CaseResult result) {
    for (ContenderResult contender : result.contenders().all()) {
      if (!contender.ranked()) {
        List<String> reason =
            (Text.printable(contender.name())
                    + Sentences.problem(contender).substring(contender.name().length()))
                .lines()
                .toList();
        lines.add(
            paint(
                contender.status().isError() ? "31" : "33", Text.wrap("✗ " + reason.get(0), "  ")));
        reason.stream()
            .skip(1)
            .forEach(evidence -> lines.add(Text.wrap("    " + evidence, "      ")));
      }
    }
  }

  /** Returns the column of names. */
  private Column addTable(CaseResult result, String state) {
    String label = result.header().label();
    lines.add(Text.wrap(label.isEmpty() ? state : label + ": " + state, "  "));
    List<ContenderResult> rows = display.rows(result, true);
    Metric primary = result.primary();
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.of(
                    Text.cut(Text.printable(primary.name()), 20),
                    rows,
                    true,
                    row ->
                        Display.shown(row, primary)
                            .map(summary -> Text.printable(display.meanWithError(summary, primary)))
                            .orElse("")),
                Column.of(
                    "against baseline",
                    rows,
                    true,
                    row ->
                        result
                            .comparison(row, primary)
                            .map(Sentences::relative)
                            .map(Text::printable)
                            .orElse("")),
                Column.of(
                    "", rows, false, row -> verdictCell(Sentences.verdictCell(result, row)))));
    columns.removeIf(Column::isEmpty);
    List<Comparison> comparisons =
        result.comparisons().stream()
            .filter(comparison -> comparison.metric().equals(primary))
            .toList();
    int room = Text.COLUMNS - Column.width(columns) - 2 * Column.GAP;
    Column names =
        names(rows, Math.max(NARROWEST_NAME, Math.min(WIDEST_NAME, room - NARROWEST_BAR)));
    if (!comparisons.isEmpty() && room - names.width() >= NARROWEST_BAR) {
      IntervalBars bars =
          new IntervalBars(
              comparisons, result.judge().margin(), Math.min(WIDEST_BAR, room - names.width()));
      columns.add(
          columns.size() - 1,
          Column.of(
              "",
              rows,
              false,
              row ->
                  result
                      .comparison(row, primary)
                      .map(bars::bar)
                      .orElse(row.ranked() ? bars.axis() : "")));
    }
    addColumns(names, columns);
    addOtherMetrics(result, rows, names);
    return names;
  }

  /** Each request's name has a line of its own, since it may be as wide as the table. */
  private void addRequests(CaseResult result, Column names) {
    List<RequestTable.Row> rows = RequestTable.of(result, display);
    List<ContenderResult> order = display.rows(result, true);
    List<Column> columns =
        new ArrayList<>(
            List.of(
                Column.of(
                    "",
                    rows,
                    false,
                    row -> "  " + names.cells().get(1 + order.indexOf(row.contender())))));
    for (String heading : RequestTable.HEADINGS) {
      columns.add(
          Column.of(
              heading, rows, true, row -> row.texts().get(RequestTable.HEADINGS.indexOf(heading))));
    }
    List<String> table = Column.lines(columns);
    for (int i = 0; i < rows.size(); i++) {
      if (i == 0) {
        lines.add(paint("2", table.get(0)));
      }
      if (i == 0 || !rows.get(i).request().equals(rows.get(i - 1).request())) {
        lines.add(Text.cut(Text.printable(rows.get(i).request()), Text.COLUMNS));
      }
      lines.add(table.get(i + 1));
    }
  }

  /** The means of the other metrics, in as few blocks as fit. Those that are zero are left out. */
  private void addOtherMetrics(CaseResult result, List<ContenderResult> rows, Column names) {
    List<Column> block = new ArrayList<>();
    for (Metric metric : Display.otherMetrics(result)) {
      Column column =
          Column.of(
              Text.cut(Text.printable(metric.name()), WIDEST_NAME),
              rows,
              true,
              row ->
                  Display.shown(row, metric)
                      .map(summary -> Text.printable(display.amount(summary.mean(), metric)))
                      .orElse(""));
      if (!block.isEmpty()
          && names.width() + Column.width(block) + column.width() + 2 * Column.GAP > Text.COLUMNS) {
        addColumns(names, block);
        block.clear();
      }
      block.add(column);
    }
    if (!block.isEmpty()) {
      addColumns(names, block);
    }
  }

  private void addColumns(Column names, List<Column> columns) {
    List<String> table = Column.lines(Stream.concat(Stream.of(names), columns.stream()).toList());
    lines.add(paint("2", table.get(0)));
    IntStream.range(1, table.size())
        .filter(row -> columns.stream().anyMatch(column -> !column.cells().get(row).isEmpty()))
        .mapToObj(table::get)
        .forEach(lines::add);
  }

  /** Names too long for the table are numbered, and spelled out above it. */
  private Column names(List<ContenderResult> rows, int width) {
    List<String> cells = new ArrayList<>(List.of(""));
    int numbered = 0;
    for (ContenderResult row : rows) {
      String name = Text.printable(row.name());
      if (Text.width(name) > width) {
        name = "[" + ++numbered + "] " + name;
        lines.add(Text.wrap(name, "    "));
      }
      cells.add(Text.cut(name, width));
    }
    return new Column(cells, false);
  }

  private String verdictCell(String word) {
    return switch (word) {
      case "better" -> paint("32", word);
      case "worse", "failed", "wrong" -> paint("31", word);
      default -> word;
    };
  }

  private String paint(String code, String text) {
    return display.colour() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
