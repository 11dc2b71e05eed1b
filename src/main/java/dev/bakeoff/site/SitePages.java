package dev.bakeoff.site;

import dev.bakeoff.report.html.HtmlChart;
import dev.bakeoff.text.Dates;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the site's templates are filled with. They refer to these components by name. */
final class SitePages {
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
      @Nullable Links older) {}

  /** For trend.html. */
  record TrendPage(
      String title,
      String root,
      List<HtmlChart> charts,
      List<String> remarks,
      List<ListedRun> runs) {}

  /** The two files of one page of the list of runs. */
  record Links(String html, String feed) {
    static Links toPage(int page) {
      return page == 1
          ? new Links(Site.INDEX, "feed.xml")
          : new Links("page-" + page + ".html", "feed-" + page + ".xml");
    }
  }

  record ListedStudy(String study, String title, String count) {}

  record ListedRun(
      String id,
      String uuid,
      String title,
      Instant started,
      String date,
      @Nullable String commit,
      List<String> verdicts) {
    static ListedRun of(PublishedRun run) {
      return new ListedRun(
          run.id(),
          PublishedRun.uuid(run.id()),
          run.title(),
          run.started(),
          Dates.utc(run.started()),
          run.shortCommit(),
          run.verdicts());
    }
  }
}
