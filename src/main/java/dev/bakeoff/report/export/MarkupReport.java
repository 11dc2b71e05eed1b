package dev.bakeoff.report.export;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** For each case a table, the verdict, failures and caveats, in a markup language. */
record MarkupReport(Markup markup, Display display) {
  String of(Analysis analysis) {
    List<String> blocks = new ArrayList<>();
    if (analysis.gate() != null) {
      GateSentences gate = GateSentences.of(analysis.gate());
      blocks.add(markup.prose(gate.headline()));
      addList(gate.others(), blocks);
    }
    for (CaseResult result : analysis.cases()) {
      if (!result.header().label().isEmpty()) {
        blocks.add(markup.code(result.header().label()));
      }
      blocks.add(
          markup.table(analysis.comparesCommands() ? timeTable(result) : metricTable(result)));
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
    }
    return String.join("\n\n", blocks) + "\n";
  }

  private void addList(List<String> items, List<String> blocks) {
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
                              + (all.stddev() == null ? "" : " ± " + number.apply(all.stddev())))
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
    List<Metric> others =
        Display.otherMetrics(result).stream()
            .filter(metric -> !metric.is(Metric.Trait.DETAIL))
            .toList();
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(
                Stream.of("Contender", result.primary().name(), "Against baseline", "Verdict"),
                others.stream().map(Metric::name))
            .map(markup::prose)
            .toList());
    for (ContenderResult contender : display.rows(result, true)) {
      rows.add(
          Stream.concat(
                  Stream.of(
                      markup.code(contender.name()),
                      Display.shown(contender, result.primary())
                          .map(
                              summary ->
                                  markup.prose(display.meanWithError(summary, result.primary())))
                          .orElse(""),
                      relative(result, contender),
                      Sentences.verdictCell(result, contender)),
                  others.stream()
                      .map(
                          metric ->
                              Display.shown(contender, metric)
                                  .map(
                                      summary ->
                                          markup.prose(display.amount(summary.mean(), metric)))
                                  .orElse("")))
              .toList());
    }
    return rows;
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
        .map(Sentences::relative)
        .map(markup::prose)
        .orElse("");
  }
}
