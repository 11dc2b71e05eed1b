package dev.bakeoff.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.process.Shell;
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
import dev.bakeoff.text.secrets.Masker;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    Map<String, @Nullable Object> page = new HashMap<>(record(analysis.run()));
    page.put("title", Titles.of(analysis.run().study()));
    page.put("date", Dates.utc(origin.started()));
    page.put("filter", display.filterNote().orElse(null));
    page.put("gate", analysis.gate() == null ? false : gate(analysis.gate()));
    page.put("overview", overview ? Tables.listing(OverviewListing.of(analysis, display)) : false);
    page.put("flaws", overview ? OverviewListing.flaws(analysis) : List.of());
    page.put(
        "against",
        analysis.against() == null
            ? false
            : Tables.listing(SinceEarlierListing.of(analysis.against(), analysis.run(), display)));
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

  /** What it takes to repeat the run. */
  private static Map<String, @Nullable Object> record(Run run) {
    Provenance origin = run.provenance();
    Sources sources = origin.sources();
    Map<String, String> facts = new LinkedHashMap<>(origin.machine());
    facts.putAll(origin.tools());
    // Beside the rest of a file's text, its hash would confirm a guess at what is masked.
    if (Stream.concat(Stream.ofNullable(sources.study()), sources.files().values().stream())
        .noneMatch(text -> text.contains(Masker.MASK))) {
      origin.inputs().forEach((name, hash) -> facts.put("SHA-256 of " + name, hash));
    }
    if (sources.commit() != null) {
      facts.put("commit", sources.commit());
    }
    if (!origin.machine().isEmpty()) {
      facts.put("seed", Long.toString(origin.seed()));
      facts.put("run", origin.id());
    }
    String command =
        "bakeoff "
            + Shell.join(repeatable(origin.commandLine()))
            + (run.cases().stream().anyMatch(CaseRecord::extended)
                ? " # and then extended with --resume"
                : "");
    List<Object> files = new ArrayList<>();
    if (sources.study() != null) {
      files.add(file("The study", "study.yaml", sources.study()));
    }
    sources
        .files()
        .forEach(
            (name, text) ->
                files.add(file("The template " + name, name.replaceFirst(".*/", ""), text)));
    return Json.object(
        "facts",
        facts.entrySet().stream()
            .map(fact -> Json.object("name", fact.getKey(), "text", fact.getValue()))
            .toList(),
        "command",
        command,
        "masked",
        command.contains(Masker.MASK),
        "files",
        files);
  }

  private static Object file(String caption, String name, String text) {
    return Json.object(
        "caption",
        caption,
        "name",
        name,
        "text",
        text,
        "masked",
        text.contains(Masker.MASK),
        "base64",
        Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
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

  private static Object caseOf(
      CaseResult result, int number, Display display, List<Object> differences) {
    List<String> notes = new ArrayList<>(Sentences.notes(result));
    notes.addAll(Sentences.caveats(result));
    Map<String, @Nullable Object> section = new HashMap<>();
    section.put("number", number);
    section.put("label", result.header().label());
    section.put("labelled", !result.header().label().isEmpty());
    section.put("verdict", Sentences.verdict(result));
    section.put("rounds", Sentences.rounds(result));
    section.put(
        "problems",
        result.contenders().all().stream()
            .filter(row -> !row.ranked())
            .map(Sentences::problem)
            .toList());
    section.put("notes", notes);
    section.put("tables", new Tables(result, display).all());
    section.put("listings", Listing.ofCase(result, display).stream().map(Tables::listing).toList());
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
