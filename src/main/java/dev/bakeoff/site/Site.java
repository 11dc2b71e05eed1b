package dev.bakeoff.site;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.html.Charts;
import dev.bakeoff.report.html.HtmlReport;
import dev.bakeoff.report.html.Templates;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out the files that add runs to a history site. It writes nothing itself. */
public final class Site {

  static final String INDEX = "index.html";

  private static final int PAGE = 20;

  private final Map<String, PublishedRun> runsById = new HashMap<>();
  private final Map<String, byte[]> files = new LinkedHashMap<>();
  private String id = "";

  /** A journal, and its analysis. */
  public record Addition(Path journal, Analysis analysis) {}

  private Site() {}

  /**
   * By path, each file before any that links to it, and the manifest last; none if the site has
   * these runs already. Other runs' pages are not among them.
   */
  static Map<String, byte[]> changes(@Nullable String manifest, List<Addition> additions)
      throws IOException {
    Site site = new Site();
    if (manifest != null) {
      site.load(Manifest.parse(manifest));
    }
    Set<String> studies = new LinkedHashSet<>();
    for (Addition addition : additions) {
      PublishedRun run = PublishedRun.of(addition.analysis);
      PublishedRun known = site.runsById.get(run.id());
      // A run that was resumed since has more trials.
      if (known == null || known.trials() < run.trials()) {
        if (studies.isEmpty()) {
          new TreeMap<>(Templates.assets())
              .forEach((name, text) -> site.put("assets/" + name, text));
        }
        site.id = site.id.isEmpty() ? PublishedRun.uuid("site " + run.id()) : site.id;
        site.runsById.put(run.id(), run);
        site.files.put("runs/" + run.id() + "/journal.jsonl", Files.readAllBytes(addition.journal));
        site.put("runs/" + run.id() + "/" + INDEX, HtmlReport.inSite(addition.analysis));
        studies.add(run.study());
      }
    }
    if (!studies.isEmpty()) {
      site.addListings(studies);
    }
    return site.files;
  }

  private void load(Manifest manifest) {
    id = manifest.id();
    manifest.runs().forEach(run -> runsById.put(run.id(), run));
  }

  private void put(String path, String text) {
    files.put(path, text.getBytes(UTF_8));
  }

  private void addListings(Set<String> changedStudies) {
    List<PublishedRun> newestFirst =
        runsById.values().stream()
            .sorted(
                Comparator.comparing(PublishedRun::started)
                    .thenComparing(PublishedRun::id)
                    .reversed())
            .toList();
    Map<String, List<PublishedRun>> byStudy =
        newestFirst.stream()
            .collect(
                Collectors.groupingBy(
                    PublishedRun::study, LinkedHashMap::new, Collectors.toList()));
    changedStudies.forEach(study -> addTrend(study, requireNonNull(byStudy.get(study))));
    List<Object> studies =
        byStudy.values().stream()
            .<Object>map(
                runs ->
                    Json.object(
                        "study",
                        runs.get(0).study(),
                        "title",
                        runs.get(0).title(),
                        "count",
                        Words.count(runs.size(), "run")))
            .toList();
    int pages = (newestFirst.size() + PAGE - 1) / PAGE;
    for (int page = pages; page >= 1; page--) {
      List<PublishedRun> runs =
          newestFirst.subList((page - 1) * PAGE, Math.min(newestFirst.size(), page * PAGE));
      Map<String, @Nullable Object> model =
          Json.object(
              "title",
              "Bakeoff results",
              "root",
              "./",
              "site",
              id,
              "runs",
              runs.stream().map(Site::listed).toList(),
              "page",
              page,
              "pages",
              pages,
              "updated",
              newestFirst.get(0).started(),
              "studies",
              page == 1 ? studies : List.of(),
              "self",
              links(page),
              "first",
              links(1),
              "last",
              links(pages),
              "newer",
              page > 1 ? links(page - 1) : false,
              "older",
              page < pages ? links(page + 1) : false);
      put(page == 1 ? "feed.xml" : "feed-" + page + ".xml", Templates.render("feed.xml", model));
      put(page == 1 ? INDEX : "page-" + page + ".html", Templates.render("index.html", model));
    }
    put(Manifest.FILE, new Manifest(Manifest.FORMAT, id, newestFirst).text());
  }

  private static Object links(int page) {
    return Json.object(
        "html",
        page == 1 ? INDEX : "page-" + page + ".html",
        "feed",
        page == 1 ? "feed.xml" : "feed-" + page + ".xml");
  }

  private static Object listed(PublishedRun run) {
    return Json.object(
        "id",
        run.id(),
        "uuid",
        PublishedRun.uuid(run.id()),
        "title",
        run.title(),
        "started",
        run.started(),
        "date",
        HtmlReport.date(run.started()),
        "verdicts",
        run.verdicts());
  }

  private void addTrend(String study, List<PublishedRun> newestFirst) {
    PublishedRun latest = newestFirst.get(0);
    List<PublishedRun> runs = new ArrayList<>(newestFirst);
    Collections.reverse(runs);
    List<String> names =
        newestFirst.stream()
            .flatMap(run -> run.points().keySet().stream())
            .distinct()
            .limit(24)
            .toList();
    List<Object> rows =
        Charts.series(
            names,
            name -> runs.stream().map(run -> run.points().getOrDefault(name, List.of())).toList());
    Object chart =
        Charts.chart(
            "lines",
            latest.metric()
                + " from run to run. Runs are not interleaved with each other, so a step may be the"
                + " machine's.",
            new Metric(latest.metric(), latest.unit(), Metric.Better.LOWER, false),
            0,
            "rows",
            rows,
            "labels",
            runs.stream().map(run -> HtmlReport.date(run.started()).replace(" UTC", "")).toList());
    put(
        "studies/" + study + ".html",
        Templates.render(
            "trend.html",
            Json.object(
                "title",
                latest.title(),
                "root",
                "../",
                "chart",
                chart,
                "runs",
                newestFirst.stream().map(Site::listed).toList())));
  }
}
