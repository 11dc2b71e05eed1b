package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.rometools.rome.feed.atom.Entry;
import com.rometools.rome.feed.atom.Feed;
import com.rometools.rome.io.WireFeedInput;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Bisections;
import dev.bakeoff.testing.Runs;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a site says without its scripts. */
class SitePagesTest {
  private static String textOf(String html) {
    return html.replaceAll("(?s)<script.*?</script>|<[^>]*>", "")
        .replace("&#61;", "=")
        .replace("&#39;", "'");
  }

  private static List<String> entriesOf(String html) {
    return Stream.of(html.split("<article>", -1))
        .skip(1)
        .map(entry -> entry.substring(0, entry.indexOf("</article>")))
        .toList();
  }

  @Test
  void theLastOfThirtyCasesLeadsTheIndexAndTheTrendWhenItDoubles() {
    List<PublishedRun> runs =
        new Nights(30, (benchmark, night) -> benchmark == 30 && night >= 9 ? 0.02 : 0.01).alone(14);
    Map<String, String> pages = Nights.pagesOf(runs);
    for (String page : List.of("index.html", Nights.trendOf(runs))) {
      assertThat(textOf(pages.get(page)))
          .containsSubsequence(
              "What changed",
              "Parse/30: 2.0× slower",
              "call_time went from ",
              " ms to 20.0 ms",
              "between c08000000000 (1970-01-08 00:00 UTC) and c09000000000",
              "bakeoff bisect c08",
              "..c09",
              "suite go ./... --filter",
              "Runs");
      List<String> entries = entriesOf(pages.get(page));
      assertThat(entries).hasSize(14).allMatch(entry -> entry.split("<p>", -1).length <= 3);
      assertThat(textOf(entries.get(14 - 9))).contains("\nParse/30: 2.0× slower than in earlier");
    }
  }

  @Test
  void nothingIsSaidToHaveChangedOnlyOnceThatCanBeTold() {
    Nights steady = new Nights(3, (benchmark, night) -> 0.01);
    assertThat(Nights.pagesOf(steady.alone(14)).get("index.html")).contains("Nothing changed");
    assertThat(Nights.pagesOf(steady.alone(1)).get("index.html"))
        .contains("too few")
        .doesNotContain("Nothing changed");
  }

  @Test
  void anEntryNamesItsWorstCaseEvenBeforeAStepCanBeTold() {
    Nights nights = new Nights(30, (benchmark, night) -> benchmark == 30 && night == 2 ? 2 : 1);
    assertThat(entriesOf(Nights.pagesOf(nights.alone(2)).get("index.html")).get(0))
        .contains("Parse/30: 2.0× slower")
        .containsOnlyOnce("<p>");
  }

  @Test
  void aSmallNewStepIsNotFoldedAwayBehindLargeOldOnes() {
    Nights nights =
        new Nights(
            9, (benchmark, night) -> benchmark == 9 ? (night >= 16 ? 1.2 : 1) : night >= 8 ? 2 : 1);
    assertThat(textOf(Nights.pagesOf(nights.alone(20)).get("index.html")))
        .containsSubsequence("Parse/9: 20% slower", "3 more steps", "2.0× slower", "Runs");
  }

  @Test
  void aTrippedGateIsOnTheIndexTheTrendAndTheFeed() throws Exception {
    List<PublishedRun> runs =
        new Nights(3, (benchmark, night) -> benchmark == 2 && night == 3 ? 1.5 : 1).chained(3);
    Map<String, String> pages = Nights.pagesOf(runs);
    for (String page : List.of("index.html", Nights.trendOf(runs))) {
      assertThat(textOf(pages.get(page)))
          .containsSubsequence("Gate tripped in the latest run", "50% slower", "Parse/2", "Runs");
      assertThat(entriesOf(pages.get(page)))
          .extracting(entry -> entry.replaceAll("(?s).*badge (\\w+).*", "$1"))
          .containsExactly("tripped", "passed", "passed");
    }
    List<Entry> feed =
        ((Feed) new WireFeedInput().build(new StringReader(pages.get("feed.xml")))).getEntries();
    assertThat(feed)
        .extracting(Entry::getTitle)
        .containsExactly("Gate tripped: Each commit", "Each commit", "Each commit");
    assertThat(feed.get(0).getSummary().getValue()).contains("50% slower", "Parse/2");
  }

  @Test
  void aFailedLatestRunAndAnEarlierTrippedGateAreSaidAboveTheSteps() {
    Nights nights =
        new Nights(1, (benchmark, night) -> night == 4 ? Double.NaN : night >= 2 ? 2 : 1);
    assertThat(textOf(Nights.pagesOf(nights.chained(4)).get("index.html")))
        .containsSubsequence(
            "Latest run: 1970-01-04",
            "a failure in Parse/1",
            "last tripped on 1970-01-02",
            "2.0× slower");
  }

  @Test
  void aGainHasItsIntervalTheSameWayRound() {
    Nights nights = new Nights(1, (benchmark, night) -> night >= 9 ? 0.01 : 0.015);
    assertThat(textOf(Nights.pagesOf(nights.alone(16)).get("index.html")))
        .containsPattern("Parse/1: 33% faster\\s+call_time .* \\(by 33% to 33%\\)");
  }

  @Test
  void aBisectionIsListedButJoinsNoTrend() {
    Run run = new Bisections(1, 0.001, 20, commit -> commit < 13 ? 0.04 : 0.06).run();
    Analysis analysis = Analysis.of(run);
    PublishedRun bisection = PublishedRun.of(analysis);
    Provenance other =
        new Provenance(
            "ends", Instant.EPOCH, 1, List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of());
    PublishedRun ends =
        PublishedRun.of(Analysis.of(new Run(run.study(), other, run.cases())), List.of("./prog"));
    Map<String, String> pages = Nights.pagesOf(List.of(ends, bisection));
    assertThat(pages.keySet()).filteredOn(path -> path.startsWith("studies/")).hasSize(1);
    assertThat(textOf(pages.get("index.html")))
        .contains("Revisions of ./prog trend of 1 run", "Bisection of v1..HEAD", "Change 13");
    assertThat(pages.get("feed.xml")).contains("Bisection of v1..HEAD", "Change 13");
    assertThat(SitePages.runPage(bisection, new Site.Addition(analysis, Display.PLAIN)))
        .doesNotContain(">Trend<");
  }

  @Test
  void aRunsPageShowsItsGateAndLinksToItsTrend() {
    Analysis analysis =
        Runs.ofCommands()
            .contender("a", 1, 1.01, 0.99)
            .contender("b", 2, 2.01, 1.99)
            .analysis()
            .gated(Gate.onPrimary(0.1, false, false));
    PublishedRun entry = PublishedRun.of(analysis);
    assertThat(SitePages.runPage(entry, new Site.Addition(analysis, Display.PLAIN)))
        .contains("Gate tripped", "href=\"../../" + Nights.trendOf(List.of(entry)) + "\"");
  }
}
