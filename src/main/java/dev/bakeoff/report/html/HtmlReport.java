package dev.bakeoff.report.html;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.report.Listing;
import dev.bakeoff.report.OverviewListing;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.report.SinceEarlierListing;
import dev.bakeoff.report.Titles;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.text.Dates;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  public static String inSite(Analysis analysis, Display display) {
    Map<String, @Nullable Object> page = model(analysis, display);
    page.put("root", "../../");
    return Templates.render("run.html", page);
  }

  private static Map<String, @Nullable Object> model(Analysis analysis, Display display) {
    Provenance origin = analysis.run().provenance();
    List<Object> cases = new ArrayList<>();
    List<Object> shownBefore = List.of();
    for (CaseResult result : analysis.cases()) {
      List<Object> differences = Differences.of(result.header(), origin.sources());
      // A suite's contenders usually differ in the same way in every case.
      cases.add(
          caseOf(
              result,
              cases.size() + 1,
              display,
              differences.equals(shownBefore) ? List.of() : differences));
      shownBefore = differences;
    }
    boolean overview = OverviewListing.isDue(analysis);
    Map<String, @Nullable Object> page = new HashMap<>(Repetition.of(analysis.run()));
    Map<String, String> sortedAs = ParameterValues.sortableLabels(analysis.cases());
    List<?> hashes = hashes(origin);
    page.put("facts", facts(origin));
    page.put("hashed", !hashes.isEmpty());
    page.put("hashes", hashes);
    page.put("title", Titles.of(analysis.run().study()));
    page.put("date", Dates.utc(origin.started()));
    page.put("filter", display.filterNote().orElse(null));
    page.put("gate", analysis.gate() == null ? false : gate(analysis.gate()));
    page.put(
        "overview",
        overview ? Tables.listing(OverviewListing.of(analysis, display), sortedAs) : false);
    page.put("flaws", overview ? OverviewListing.flaws(analysis) : List.of());
    page.put(
        "against",
        analysis.against() == null
            ? false
            : Tables.listing(
                SinceEarlierListing.of(analysis.against(), analysis.run(), display), sortedAs));
    page.put("cases", cases);
    page.put("several", cases.size() > 1);
    page.put("sweeps", Sweeps.of(analysis));
    page.put(
        "pooled",
        analysis.cases().stream()
            .flatMap(result -> result.metrics().stream())
            .anyMatch(Histograms::isPooled));
    return page;
  }

  /** The machine, the tools and the commit. */
  private static List<?> facts(Provenance origin) {
    Map<String, String> facts = new LinkedHashMap<>(origin.machine());
    facts.putAll(origin.tools());
    if (origin.sources().commit() != null) {
      facts.put("commit", origin.sources().commit());
    }
    if (!origin.machine().isEmpty()) {
      facts.put("seed", Long.toString(origin.seed()));
      facts.put("run", origin.id());
    }
    return terms(facts);
  }

  private static List<?> hashes(Provenance origin) {
    Map<String, String> hashes = new LinkedHashMap<>(origin.inputs());
    hashes.values().removeIf(hash -> hash.startsWith(Provenance.MASKED));
    return terms(hashes);
  }

  private static List<?> terms(Map<String, String> byName) {
    return byName.entrySet().stream()
        .map(term -> Json.object("name", term.getKey(), "text", term.getValue()))
        .toList();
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

  private static Object caseOf(
      CaseResult result, int number, Display display, List<Object> differences) {
    List<String> notes = new ArrayList<>(Sentences.notes(result));
    notes.addAll(Sentences.caveats(result));
    Map<String, @Nullable Object> section = new HashMap<>();
    section.put("number", number);
    section.put("label", result.header().label());
    section.put("labelled", !result.header().label().isEmpty());
    section.put("verdict", Sentences.verdict(result));
    section.put("summary", Sentences.summary(result));
    section.put(
        "flawed", result.contenders().all().stream().anyMatch(row -> row.status().isError()));
    section.put("rounds", Sentences.rounds(result));
    section.put(
        "problems",
        result.contenders().all().stream()
            .filter(row -> !row.ranked())
            .map(Sentences::problem)
            .toList());
    section.put("notes", notes);
    section.put("tables", new Tables(result, display).all());
    section.put(
        "listings",
        Listing.ofCase(result, display).stream()
            .map(listing -> Tables.listing(listing, Map.of()))
            .toList());
    section.put("differ", !differences.isEmpty());
    section.put("differences", differences);
    section.put("leading", Charts.leading(result, display));
    section.put(
        "others",
        Display.otherMetrics(result).stream()
            .flatMap(metric -> Charts.bars(result, metric).stream())
            .toList());
    return section;
  }
}
