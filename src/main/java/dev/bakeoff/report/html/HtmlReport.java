package dev.bakeoff.report.html;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.RequestTable;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The page of one run. */
public final class HtmlReport {
  private HtmlReport() {}

  /** One file that needs nothing else. */
  public static String standalone(Analysis analysis, Display display) {
    Map<String, @Nullable Object> page = model(analysis, display);
    Map<String, String> assets = Templates.assets();
    page.put(
        "inline",
        Json.object(
            "style",
            assets.get("report.css"),
            "library",
            assets.get("echarts.js"),
            "script",
            assets.get("report.js")));
    return Templates.render("run.html", page);
  }

  /** A page that shares the scripts of the site two folders up. */
  public static String inSite(Analysis analysis) {
    Map<String, @Nullable Object> page = model(analysis, Display.PLAIN);
    page.put("root", "../../");
    return Templates.render("run.html", page);
  }

  public static String title(Analysis analysis) {
    StudyHeader study = analysis.run().study();
    List<String> names =
        study.cases().stream()
            .limit(1)
            .flatMap(header -> header.names().stream())
            .map(name -> Text.cut(Text.printable(name), 40))
            .toList();
    return Text.printable(
        requireNonNullElse(
            study.title(),
            names.size() > 3
                ? String.join(", ", names.subList(0, 3)) + " and " + (names.size() - 3) + " more"
                : String.join(" or ", names)));
  }

  public static String date(Instant instant) {
    return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT)
        .withZone(ZoneOffset.UTC)
        .format(instant);
  }

  private static Map<String, @Nullable Object> model(Analysis analysis, Display display) {
    Provenance origin = analysis.run().provenance();
    List<Object> cases = new ArrayList<>();
    analysis.cases().forEach(result -> cases.add(caseOf(result, cases.size() + 1, display)));
    Map<String, String> facts = new LinkedHashMap<>(origin.machine());
    facts.putAll(origin.tools());
    origin.inputs().forEach((name, hash) -> facts.put("SHA-256 of " + name, hash));
    if (!origin.machine().isEmpty()) {
      facts.put("seed", Long.toString(origin.seed()));
    }
    return Json.object(
        "title",
        title(analysis),
        "date",
        date(origin.started()),
        "gate",
        analysis.gate() == null ? false : gate(analysis.gate()),
        "cases",
        cases,
        "pooled",
        analysis.cases().stream()
            .flatMap(result -> result.metrics().stream())
            .anyMatch(Histograms::isPooled),
        "several",
        cases.size() > 1,
        "sweeps",
        Sweeps.of(analysis),
        "facts",
        facts.entrySet().stream()
            .map(fact -> Json.object("name", fact.getKey(), "text", fact.getValue()))
            .toList(),
        "command",
        "bakeoff " + Shell.join(repeatable(origin.commandLine())));
  }

  private static Object gate(RegressionGate gate) {
    GateSentences sentences = GateSentences.of(gate);
    return Json.object(
        "decision",
        Words.of(gate.decision()),
        "headline",
        sentences.headline(),
        "findings",
        sentences.others());
  }

  /** Without the journal, which may not be written twice. */
  private static List<String> repeatable(List<String> words) {
    return IntStream.range(0, words.size())
        .filter(
            i ->
                !words.get(i).matches("--out(=.*)?|--resume")
                    && !(i > 0 && words.get(i - 1).equals("--out")))
        .mapToObj(words::get)
        .toList();
  }

  private static Object caseOf(CaseResult result, int number, Display display) {
    List<ContenderResult> rows = display.rows(result, true);
    List<Metric> others = Display.otherMetrics(result);
    List<String> notes = new ArrayList<>(Sentences.notes(result));
    notes.addAll(Sentences.caveats(result));
    return Json.object(
        "number",
        number,
        "label",
        result.header().label(),
        "labelled",
        !result.header().label().isEmpty(),
        "verdict",
        Sentences.verdict(result),
        "rounds",
        Sentences.rounds(result),
        "problems",
        rows.stream().filter(row -> !row.ranked()).map(Sentences::problem).toList(),
        "notes",
        notes,
        "primary",
        result.primary().name(),
        "metrics",
        others.stream().map(Metric::name).toList(),
        "rows",
        rows.stream()
            .map(
                row ->
                    Json.object(
                        "name",
                        row.name(),
                        "standing",
                        Sentences.verdictCell(result, row),
                        "mean",
                        cell(row, result.primary(), display, true),
                        "relative",
                        result
                            .comparison(row, result.primary())
                            .map(Sentences::relative)
                            .orElse(""),
                        "ratio",
                        result
                            .comparison(row, result.primary())
                            .map(Comparison::estimate)
                            .orElse(row.ranked() ? 1.0 : Double.NaN),
                        "cells",
                        others.stream().map(metric -> cell(row, metric, display, false)).toList()))
            .toList(),
        "requests",
        requests(RequestTable.of(result, display)),
        "leading",
        Charts.leading(result),
        "others",
        others.stream().flatMap(metric -> Charts.bars(result, metric).stream()).toList());
  }

  private static Object requests(List<RequestTable.Row> rows) {
    List<Object> lines = new ArrayList<>();
    for (RequestTable.Row row : rows) {
      List<Object> cells =
          IntStream.range(0, row.texts().size())
              .<Object>mapToObj(
                  i -> Json.object("text", row.texts().get(i), "value", row.values().get(i)))
              .toList();
      lines.add(
          Json.object("request", row.request(), "name", row.contender().name(), "cells", cells));
    }
    return rows.isEmpty() ? false : Json.object("headings", RequestTable.HEADINGS, "lines", lines);
  }

  private static Object cell(
      ContenderResult row, Metric metric, Display display, boolean withError) {
    Optional<Summary> summary = Display.shown(row, metric);
    return Json.object(
        "text",
        summary
            .map(
                figures ->
                    withError
                        ? display.meanWithError(figures, metric)
                        : display.amount(figures.mean(), metric))
            .orElse(""),
        "value",
        summary.map(Summary::mean).orElse(Double.NaN));
  }
}
