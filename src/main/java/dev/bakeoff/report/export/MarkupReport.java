package dev.bakeoff.report.export;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.Listing;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.Ratios;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.SinceEarlierListing;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** For each case a table, the verdict, failures and caveats, in a markup language. */
record MarkupReport(Markup markup, Display display) {
  String of(Analysis analysis) {
    List<String> blocks = head(analysis);
    if (OverviewListing.isDue(analysis)) {
      addListing(OverviewListing.of(analysis, display), blocks);
    }
    // Scripts read these tables, so an overview goes before them and not in their place.
    analysis.cases().forEach(result -> addCase(analysis, result, blocks));
    addPlusMinus(analysis, blocks);
    if (analysis.against() != null) {
      addListing(SinceEarlierListing.of(analysis.against(), analysis.run(), display), blocks);
    }
    return String.join("\n\n", blocks) + "\n";
  }

  /** The gate's outcome, and what was compared. */
  List<String> head(Analysis analysis) {
    List<String> blocks = new ArrayList<>();
    if (analysis.gate() != null) {
      GateSentences gate = GateSentences.of(analysis.gate());
      blocks.add(markup.prose(gate.headline()));
      addList(gate.others(), blocks);
    }
    List<String> commits = new ArrayList<>();
    for (ContenderHeader contender :
        analysis.cases().isEmpty()
            ? List.<ContenderHeader>of()
            : analysis.cases().get(0).header().contenders()) {
      String commit = contender.settings().get(ContenderHeader.COMMIT);
      if (commit != null) {
        // A host links a bare commit id, which is welcome here.
        String id = commit.matches("\\p{XDigit}+") ? commit : markup.prose(commit);
        commits.add(markup.code(contender.name()) + " at " + id);
      }
    }
    if (!commits.isEmpty()) {
      blocks.add("Compared: " + String.join(", ", Words.firstFew(commits, 6)) + ".");
    }
    display.filterNote().map(markup::prose).ifPresent(blocks::add);
    return blocks;
  }

  void addPlusMinus(Analysis analysis, List<String> blocks) {
    if (analysis.cases().stream().anyMatch(Display::showsErrors)) {
      blocks.add(markup.prose("A ± is the reach of a 95% interval."));
    }
  }

  void addCase(Analysis analysis, CaseResult result, List<String> blocks) {
    if (!result.header().label().isEmpty()) {
      blocks.add(markup.code(result.header().label()));
    }
    blocks.add(markup.table(analysis.comparesCommands() ? timeTable(result) : metricTable(result)));
    List<RequestTable.Row> requests = RequestTable.of(result, display);
    if (!requests.isEmpty()) {
      blocks.add(markup.table(requestTable(requests)));
    }
    blocks.add(markup.prose(Sentences.verdict(result) + " " + Sentences.rounds(result) + "."));
    List<String> notes = new ArrayList<>(Sentences.notes(result));
    result.contenders().all().stream()
        .filter(contender -> !contender.ranked())
        .forEach(contender -> notes.add(Sentences.problem(contender).replace("\n", "; ")));
    notes.addAll(Sentences.caveats(result));
    addList(notes, blocks);
    Listing.ofCase(result, display).forEach(listing -> addListing(listing, blocks));
  }

  void addListing(Listing listing, List<String> blocks) {
    blocks.add(markup.prose(listing.title() + ":"));
    List<List<String>> rows = new ArrayList<>();
    rows.add(listing.columns().stream().map(column -> markup.prose(column.heading())).toList());
    for (int i = 0; i < listing.rows(); i++) {
      List<String> cells = new ArrayList<>();
      for (Listing.Column column : listing.columns()) {
        String text = column.cells().get(i).text();
        cells.add(
            column.content() == Listing.Content.NAME && !text.isEmpty()
                ? markup.code(text)
                : markup.prose(text));
      }
      rows.add(cells);
    }
    if (listing.rows() > 0) {
      blocks.add(markup.table(rows));
    }
    addList(listing.sentences(), blocks);
  }

  void addList(List<String> items, List<String> blocks) {
    if (!items.isEmpty()) {
      blocks.add(items.stream().map(item -> "- " + markup.prose(item)).collect(joining("\n")));
    }
  }

  /** hyperfine's columns, then the verdict. */
  private List<List<String>> timeTable(CaseResult result) {
    Metric primary = result.primary();
    Amounts.Scale scale =
        display.scale(
            result.order().stream()
                .findFirst()
                .flatMap(best -> Display.shown(best, primary))
                .map(Summary::mean)
                .orElse(0.0),
            primary);
    String unit =
        scale.symbol().isEmpty()
            ? ""
            : " ["
                + (primary.unit().equals("s") ? scale.symbol() : markup.prose(scale.symbol()))
                + "]";
    String mean =
        primary.is(Metric.Trait.PROCESS_TIME) ? "Mean" : "Mean " + markup.prose(primary.name());
    DoubleFunction<String> number = value -> Amounts.number(value / scale.size());
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Command", mean + unit, "Min" + unit, "Max" + unit, "Relative", "Verdict"));
    for (ContenderResult contender : display.rows(result, false)) {
      Optional<Summary> summary = Display.shown(contender, primary);
      rows.add(
          List.of(
              markup.code(contender.name()),
              summary
                  .map(
                      all ->
                          number.apply(all.mean())
                              + (all.interval() == null || primary.exact()
                                  ? ""
                                  : " ± " + number.apply(all.interval().high() - all.mean())))
                  .orElse(""),
              summary.map(all -> number.apply(all.min())).orElse(""),
              summary.map(all -> number.apply(all.max())).orElse(""),
              relative(result, contender),
              Sentences.verdictCell(result, contender)));
    }
    return rows;
  }

  /**
   * The primary metric and the few others that decide a choice: narrow enough for a pull request.
   */
  private List<List<String>> metricTable(CaseResult result) {
    List<Metric> beside = Display.counterpart(result).stream().toList();
    List<Metric> others =
        display.mainMetrics(result).stream().filter(metric -> !beside.contains(metric)).toList();
    List<String> headings = new ArrayList<>(List.of("Contender", result.primary().name()));
    beside.forEach(metric -> headings.add(metric.name()));
    headings.addAll(List.of("Against baseline", "Verdict"));
    others.forEach(metric -> headings.add(metric.name()));
    List<List<String>> rows = new ArrayList<>();
    rows.add(headings.stream().map(markup::prose).toList());
    for (ContenderResult contender : display.rows(result, true)) {
      List<String> cells = new ArrayList<>(List.of(markup.code(contender.name())));
      cells.add(
          Display.shown(contender, result.primary())
              .map(summary -> markup.prose(display.meanWithError(summary, result.primary())))
              .orElse(""));
      beside.forEach(metric -> cells.add(figure(contender, metric)));
      cells.addAll(List.of(relative(result, contender), Sentences.verdictCell(result, contender)));
      others.forEach(metric -> cells.add(figure(contender, metric)));
      rows.add(cells);
    }
    return rows;
  }

  private String figure(ContenderResult contender, Metric metric) {
    return Display.shown(contender, metric)
        .map(summary -> markup.prose(display.amount(summary.mean(), metric)))
        .orElse("");
  }

  private List<List<String>> requestTable(List<RequestTable.Row> requests) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(Stream.of("Request", "Contender"), RequestTable.HEADINGS.stream()).toList());
    for (RequestTable.Row row : requests) {
      rows.add(
          Stream.concat(
                  Stream.of(markup.code(row.request()), markup.code(row.contender().name())),
                  row.texts().stream().map(markup::prose))
              .toList());
    }
    return rows;
  }

  private String relative(CaseResult result, ContenderResult contender) {
    return result
        .comparison(contender, result.primary())
        .map(Ratios::cell)
        .map(markup::prose)
        .orElse("");
  }
}
