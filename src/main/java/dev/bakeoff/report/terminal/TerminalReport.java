package dev.bakeoff.report.terminal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.Listing;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.Ratios;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.SinceEarlierListing;
import dev.bakeoff.report.TradeoffListing;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The report on the terminal: for each case a table, the verdict, failures and caveats. */
public final class TerminalReport {
  private static final int WIDEST_BAR = Text.COLUMNS >= 120 ? 25 : 17;
  private static final int NARROWEST_BAR = 7;
  private static final int NARROWEST_NAME = 8;
  private static final int WIDEST_HEADING = 30;

  private final Display display;
  private final List<String> lines = new ArrayList<>();
  private final Set<String> explained = new HashSet<>();
  private final Set<String> hiddenMetrics = new LinkedHashSet<>();

  private TerminalReport(Display display) {
    this.display = display;
  }

  public static String of(Analysis analysis, Display display) {
    TerminalReport report = new TerminalReport(display);
    String title = analysis.run().study().title();
    if (title != null) {
      report.lines.add(report.paint("1", Text.wrap(title, "")));
    }
    display.filterNote().ifPresent(note -> report.lines.add(Text.wrap(note, "")));
    if (analysis.cases().isEmpty()) {
      report.lines.add(
          "This shard has nothing to measure: there are more shards than cases or rounds.");
    }
    boolean overview = OverviewListing.isDue(analysis);
    if (overview) {
      report.addOverview(analysis);
    }
    if (!overview || display.details()) {
      analysis.cases().stream()
          .filter(
              result ->
                  result.record().ending() != null
                      || !result.record().trials().isEmpty()
                      || analysis.cases().size() == 1)
          .forEach(report::addCase);
    }
    if (!report.hiddenMetrics.isEmpty()) {
      report.addHint(
          "--all-metrics adds "
              + String.join(", ", Words.firstFew(List.copyOf(report.hiddenMetrics), 3))
                  .replace(", and ", " and ")
              + ".");
    }
    if (analysis.against() != null) {
      report.addListing(SinceEarlierListing.of(analysis.against(), analysis.run(), display));
    }
    if (analysis.gate() != null) {
      report.lines.add("");
      report.addGate(analysis.gate());
    }
    return String.join("\n", report.lines) + "\n";
  }

  /** A listing by itself. */
  public static String of(Listing listing, Display display) {
    TerminalReport report = new TerminalReport(display);
    report.addListing(listing);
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

  private void addOverview(Analysis analysis) {
    addListing(OverviewListing.of(analysis, display));
    if (display.details()) {
      return;
    }
    OverviewListing.flaws(analysis)
        .forEach(
            flaw -> lines.add(paint(flaw.startsWith("!") ? "33" : "31", Text.wrap(flaw, "  "))));
    for (CaseResult result : analysis.cases()) {
      TradeoffListing.of(result, display)
          .ifPresent(
              listing ->
                  listing
                      .sentences()
                      .forEach(
                          sentence ->
                              lines.add(
                                  Text.wrap(result.header().label() + ": " + sentence, "  "))));
    }
    addHint("--details shows every case, and --filter REGEX picks some.");
  }

  private void addListing(Listing listing) {
    if (!lines.isEmpty()) {
      lines.add("");
    }
    if (!listing.title().isEmpty()) {
      lines.add(Text.wrap(listing.title(), "  "));
    }
    List<String> table = ListingLines.of(listing, this::verdictCell);
    for (int i = 0; i < table.size(); i++) {
      lines.add(i == 0 ? paint("2", table.get(i)) : table.get(i));
    }
    listing.sentences().forEach(sentence -> lines.add(Text.wrap(sentence, "  ")));
  }

  private void addHint(String hint) {
    lines.add(paint("2", Text.wrap(hint, "  ")));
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
    Listing.ofCase(result, display).forEach(this::addListing);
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
                    Text.cut(Text.printable(primary.name()), 20)
                        + (Display.showsErrors(result) ? " ± 95%" : ""),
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
                            .map(Ratios::cell)
                            .map(Text::printable)
                            .orElse("")),
                Column.of(
                    "", rows, false, row -> verdictCell(Sentences.verdictCell(result, row)))));
    Display.counterpart(result).ifPresent(metric -> columns.add(0, figures(metric, rows)));
    columns.removeIf(Column::isEmpty);
    List<Comparison> comparisons =
        result.comparisons().stream()
            .filter(comparison -> comparison.metric().equals(primary))
            .toList();
    int room = Text.COLUMNS - Column.width(columns) - 2 * Column.GAP;
    // Whole names matter more than the bars, but where they must be cut anyway, the bars stay.
    int longest =
        rows.stream().mapToInt(row -> Text.width(Text.printable(row.name()))).max().orElse(0);
    Column names =
        names(
            rows,
            Math.max(
                NARROWEST_NAME, longest <= room + Column.GAP ? longest : room - NARROWEST_BAR));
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
    List<Column> others = otherMetrics(result, rows);
    if (names.width() + Column.width(columns) + Column.width(others) + 2 * Column.GAP
        <= Text.COLUMNS) {
      addColumns(names, Stream.concat(columns.stream(), others.stream()).toList());
    } else {
      addColumns(names, columns);
      addInBlocks(names, others);
    }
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
    Map<String, String> requests =
        ShortNames.byName(rows.stream().map(RequestTable.Row::request).toList(), Text.COLUMNS);
    for (int i = 0; i < rows.size(); i++) {
      if (i == 0) {
        lines.add(paint("2", table.get(0)));
      }
      if (i == 0 || !rows.get(i).request().equals(rows.get(i - 1).request())) {
        lines.add(requests.get(rows.get(i).request()));
      }
      lines.add(table.get(i + 1));
    }
  }

  /** The means of the other metrics. Those that are zero are left out. */
  private List<Column> otherMetrics(CaseResult result, List<ContenderResult> rows) {
    List<Metric> shown = display.mainMetrics(result);
    Display.otherMetrics(result).stream()
        .filter(metric -> !shown.contains(metric))
        .forEach(metric -> hiddenMetrics.add(metric.name()));
    Metric counterpart = Display.counterpart(result).orElse(null);
    return shown.stream()
        .filter(metric -> !metric.equals(counterpart))
        .map(metric -> figures(metric, rows))
        .toList();
  }

  private Column figures(Metric metric, List<ContenderResult> rows) {
    return Column.of(
        Text.cut(Text.printable(metric.name()), WIDEST_HEADING),
        rows,
        true,
        row ->
            Display.shown(row, metric)
                .map(summary -> Text.printable(display.amount(summary.mean(), metric)))
                .orElse(""));
  }

  private void addInBlocks(Column names, List<Column> columns) {
    List<Column> block = new ArrayList<>();
    for (Column column : columns) {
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
    List<String> names = rows.stream().map(row -> Text.printable(row.name())).toList();
    Map<String, String> shortened =
        ShortNames.byName(names, width - ("[" + rows.size() + "] ").length());
    List<String> cells = new ArrayList<>(List.of(""));
    int numbered = 0;
    for (String name : names) {
      String number = Text.width(name) > width ? "[" + ++numbered + "] " : "";
      if (!number.isEmpty()) {
        lines.add(Text.wrap(number + name, "    "));
      }
      // Names that come out alike have been given a number already, and one is enough.
      cells.add(
          number.isEmpty()
              ? name
              : number + requireNonNull(shortened.get(name)).replaceFirst("^\\[\\d+] ", ""));
    }
    return new Column(cells, false);
  }

  private String verdictCell(String word) {
    return switch (word.replaceFirst(" .*", "")) {
      case "better", "★" -> paint("32", word);
      case "worse", "failed", "wrong", "invalid" -> paint("31", word);
      default -> word;
    };
  }

  private String paint(String code, String text) {
    return display.colour() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
