package dev.bakeoff.site;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.bakeoff.report.html.HtmlRenderer;
import dev.bakeoff.report.html.Templates;
import dev.bakeoff.report.outline.PageOutline;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes a site's pages. The same runs always give the same text. The templates refer to the
 * components of these records by name.
 */
final class SitePages {
  private static final int RUNS_IN_A_PAGE = 20;
  private static final int STEPS_UNFOLDED = 5;
  private static final int FAILURES_NAMED = 3;

  private final Map<String, String> files = new LinkedHashMap<>();
  private final Map<String, ListedRun> listedById = new HashMap<>();
  private final List<ListedStudy> studies = new ArrayList<>();

  private SitePages() {}

  /**
   * One page of the list of runs, for both index.html and feed.xml.
   *
   * @param root the way from this page to the top of the site
   * @param site the site's id
   * @param base where the site is served; empty if that is not known
   */
  record IndexPage(
      String title,
      String root,
      String site,
      String base,
      List<ListedRun> runs,
      int page,
      int pages,
      Instant updated,
      List<ListedStudy> studies,
      Links self,
      Links first,
      Links last,
      @Nullable Links newer,
      @Nullable Links older) {
    public boolean hasStudies() {
      return !studies.isEmpty();
    }
  }

  /**
   * For trend.html.
   *
   * @param history what the charts share, as JSON
   */
  record TrendPage(
      String title,
      String root,
      ListedStudy study,
      List<TrendCharts.Figure> charts,
      String history,
      List<ListedRun> runs) {}

  record Redirect(String title, String target) {}

  /** The two files of one page of the list of runs. */
  record Links(String html, String feed) {
    static Links toPage(int page) {
      return page == 1
          ? new Links(Site.INDEX, "feed.xml")
          : new Links("page-" + page + ".html", "feed-" + page + ".xml");
    }
  }

  /**
   * What changed in a study.
   *
   * @param latest the run that began last
   * @param failures names the cases of that run that have an error; null if none has
   * @param lastTripped the latest run that tripped the gate, if there is one
   * @param unchanged the sentence that stands for the steps if there are none
   */
  record ListedStudy(
      String key,
      String count,
      ListedRun latest,
      @Nullable String failures,
      @Nullable ListedRun lastTripped,
      List<ListedStep> steps,
      @Nullable Fold fold,
      @Nullable String unchanged) {}

  record Fold(String summary, List<ListedStep> steps) {}

  /**
   * The assets, trends, index pages and feeds by path, each before any that links to it.
   *
   * @param url where the site is served; null if that is not known
   */
  static Map<String, String> listings(
      String siteId, @Nullable String url, List<PublishedRun> newestFirst, Ancestry history) {
    SitePages pages = new SitePages();
    Templates.siteAssets().forEach((name, text) -> pages.files.put("assets/" + name, text));
    for (List<PublishedRun> runs :
        newestFirst.stream()
            .filter(PublishedRun::hasTrend)
            .collect(groupingBy(PublishedRun::study, LinkedHashMap::new, toList()))
            .values()) {
      pages.addTrend(runs.get(0), Trend.of(history.oldestFirst(runs), history));
    }
    pages.studies.sort(
        Comparator.comparing((ListedStudy study) -> !study.latest.tripped())
            .thenComparing(study -> study.steps.isEmpty() && study.failures == null));
    pages.addIndex(siteId, requireNonNullElse(url, ""), newestFirst);
    return pages.files;
  }

  static String runPage(PublishedRun entry, Site.Addition addition) {
    return HtmlRenderer.inSite(
        PageOutline.of(addition.analysis(), addition.display()),
        entry.hasTrend() ? trendOf(entry) : null);
  }

  /** A page for an old address, which leads on to the new one. */
  static String redirect(String title, String relativeTarget) {
    return Templates.render("redirect.html", new Redirect(title, relativeTarget));
  }

  private static String trendOf(PublishedRun run) {
    return "studies/" + run.study() + ".html";
  }

  private void addTrend(PublishedRun latest, Trend trend) {
    TrendCharts charts = new TrendCharts(trend);
    List<ListedStep> steps =
        trend.steps().stream()
            .map(step -> ListedStep.of(step, charts.nameOf(step.line()), trend.runs()))
            .toList();
    List<ListedRun> runs = ListedRun.allOf(trend, steps, charts::nameOf);
    runs.forEach(run -> listedById.put(run.id(), run));
    ListedStudy study = studyOf(latest, trend, steps);
    studies.add(study);
    files.put(
        trendOf(latest),
        Templates.render(
            "trend.html",
            new TrendPage(latest.title(), "../", study, charts.figures(), charts.history(), runs)));
  }

  private ListedStudy studyOf(PublishedRun latest, Trend trend, List<ListedStep> worstFirst) {
    List<ListedStep> shown =
        new ArrayList<>(worstFirst.subList(0, Math.min(STEPS_UNFOLDED, worstFirst.size())));
    List<ListedStep> folded = new ArrayList<>(worstFirst.subList(shown.size(), worstFirst.size()));
    // Larger steps of long ago must not hide last night's.
    worstFirst.stream()
        .max(Comparator.comparingInt(ListedStep::run))
        .filter(folded::remove)
        .ifPresent(shown::add);
    return new ListedStudy(
        latest.study(),
        Words.count(trend.runs().size(), "run"),
        listed(latest),
        failuresOf(latest),
        trend.runs().stream()
            .filter(run -> listed(run).tripped())
            .max(PublishedRun.BY_START)
            .map(this::listed)
            .orElse(null),
        shown,
        folded.isEmpty() ? null : new Fold(Words.count(folded.size(), "more step"), folded),
        shown.isEmpty() ? trend.unchanged() : null);
  }

  private static @Nullable String failuresOf(PublishedRun run) {
    List<String> names =
        ListedRun.failedCasesOf(run).stream()
            .map(each -> TrendCharts.nameOf(each.label()))
            .toList();
    if (names.isEmpty()) {
      return null;
    }
    return names.contains("")
        ? "with a failure"
        : "with a failure in " + String.join("; ", Words.firstFew(names, FAILURES_NAMED));
  }

  private ListedRun listed(PublishedRun run) {
    return listedById.computeIfAbsent(run.id(), withoutTrend -> ListedRun.of(run, null));
  }

  private void addIndex(String siteId, String base, List<PublishedRun> newestFirst) {
    int pages = (newestFirst.size() + RUNS_IN_A_PAGE - 1) / RUNS_IN_A_PAGE;
    for (int page = pages; page >= 1; page--) {
      List<PublishedRun> runs =
          newestFirst.subList(
              (page - 1) * RUNS_IN_A_PAGE, Math.min(newestFirst.size(), page * RUNS_IN_A_PAGE));
      IndexPage model =
          new IndexPage(
              "Bakeoff results",
              "./",
              siteId,
              base,
              runs.stream().map(this::listed).toList(),
              page,
              pages,
              newestFirst.get(0).started(),
              page == 1 ? studies : List.of(),
              Links.toPage(page),
              Links.toPage(1),
              Links.toPage(pages),
              page > 1 ? Links.toPage(page - 1) : null,
              page < pages ? Links.toPage(page + 1) : null);
      files.put(model.self().feed(), Templates.render("feed.xml", model));
      files.put(model.self().html(), Templates.render("index.html", model));
    }
  }
}
