package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.testing.Suites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest {
  private static final Path RELEASED = Path.of("src/test/resources/sites/format-1/site.json");

  @TempDir Path dir;

  /** A run on that day of 1970, in which b takes 2 s and a takes {@code times}. */
  private Site.Addition run(String id, int day, double... times) {
    Runs runs =
        Runs.ofCommands()
            .id(id, Instant.ofEpochSecond(86_400L * (day - 1)))
            .contender("a", times)
            .contender("b", 2, 2, 2);
    return new Site.Addition(runs.analysis(), Display.PLAIN);
  }

  private Path site() {
    return dir.resolve("site");
  }

  private boolean publish(Site.Addition... additions) throws IOException {
    return SiteFolder.publish(site(), new Site.Update(List.of(additions), null, Redaction::of));
  }

  private String read(String path) throws IOException {
    return Files.readString(site().resolve(path));
  }

  private List<PublishedRun> listed() throws IOException {
    return Manifest.parse(read("site.json")).runs();
  }

  @Test
  void aRunGetsAPageAJournalAndAPlaceInTheListings() throws IOException {
    Site.Addition run = run("first", 1, 1, 1, 1);
    assertThat(publish(run)).isTrue();
    assertThat(JournalReader.read(site().resolve("runs/first/journal.jsonl")).cases())
        .isEqualTo(run.analysis().run().cases());
    for (String page : List.of("runs/first/index.html", "index.html", "feed.xml")) {
      assertThat(read(page)).contains("a is 2.00× faster than b");
    }
    assertThat(listed().get(0).points()).containsEntry("b", List.of(2.0, 2.0, 2.0));
  }

  @Test
  void eachOfASuitesBenchmarksKeepsItsTrendAsOthersComeAndGo() throws IOException {
    Suites before = new Suites("go").benchmark("removed", 3, Suites.steady(7));
    Suites after = new Suites("go").benchmark("added", 3, Suites.steady(8));
    for (int i = 0; i < 40; i++) {
      before.benchmark("b" + i, 3, Suites.steady(1));
      after.benchmark("b" + i, 3, Suites.steady(2));
    }

    publish(new Site.Addition(Analysis.of(before.run(1)), Display.PLAIN));
    publish(new Site.Addition(Analysis.of(after.run(2)), Display.PLAIN));

    String trend = read("studies/" + listed().get(0).study() + ".html");
    assertThat(trend).contains("added", "removed", "b39");
    assertThat(trend.split(Pattern.quote("[[1,1,1],[2,2,2]]"), -1)).hasSize(41);
  }

  @Test
  void aRunIsPublishedAgainOnlyIfItHasMoreTrials() throws IOException {
    publish(run("first", 1, 1, 1));
    assertThat(publish(run("first", 1, 1, 1))).isFalse();
    assertThat(publish(run("first", 1, 1, 1, 1))).isTrue();
    assertThat(listed()).extracting(PublishedRun::trials).containsExactly(6L);
  }

  @Test
  void runsOfOneStudyShareATrendAndAreListedNewestFirst() throws IOException {
    publish(run("later", 2, 1));
    publish(run("earlier", 1, 1));
    assertThat(listed()).extracting(PublishedRun::id).containsExactly("later", "earlier");
    assertThat(read("studies/" + listed().get(0).study() + ".html"))
        .contains("\"labels\":[\"1970-01-01 00:00\",\"1970-01-02 00:00\"]");
  }

  @Test
  void runsThatAnEarlierReleaseSplitByTheirOrderComeTogether() throws IOException {
    Runs reordered =
        Runs.ofCommands()
            .id("reordered", Instant.ofEpochSecond(86_400))
            .contender("b", 2)
            .contender("a", 1);
    publish(run("first", 1, 1), new Site.Addition(reordered.analysis(), Display.PLAIN));
    String study = listed().get(1).study();
    String asReleased =
        read("site.json").replaceAll(",\"family\".*}}", "}").replaceFirst(study, "apart");
    Files.writeString(site().resolve("site.json"), asReleased);
    publish(run("third", 3, 1));
    assertThat(listed())
        .hasSize(3)
        .allMatch(run -> run.study().equals(study) && run.setups().size() == 2);
  }

  @Test
  void theTwentyFirstRunStartsASecondPage() throws IOException {
    Site.Addition[] runs = new Site.Addition[21];
    for (int i = 0; i < runs.length; i++) {
      runs[i] = run("day-" + (i + 1), i + 1, 1);
    }
    publish(runs);
    assertThat(read("index.html")).contains("page-2.html", "/day-2/").doesNotContain("/day-1/");
    assertThat(read("feed-2.xml")).contains("/day-1/").doesNotContain("/day-2/");
  }

  @Test
  void theManifestIsWrittenLastSoThatACrashLeavesNoBrokenLink() throws IOException {
    assertThat(
            List.copyOf(
                Site.changes(
                        path -> null,
                        new Site.Update(List.of(run("first", 1, 1)), null, Redaction::of))
                    .keySet()))
        .containsSubsequence("runs/first/index.html", "index.html")
        .endsWith("site.json");
  }

  @Test
  void anIdThatIsNoPlainNameStaysInsideTheSite() throws IOException {
    publish(run("../../out", 1, 1));
    assertThat(dir.resolve("out")).doesNotExist();
    assertThat(site().resolve("runs/" + listed().get(0).id() + "/index.html")).exists();
  }

  @ParameterizedTest
  @CsvSource({"index.html", "feed.xml", "assets/report.js", "assets/report.css"})
  void anotherProgramsFileIsLeftAlone(String name) throws IOException {
    Files.createDirectories(site().resolve("assets"));
    Files.writeString(site().resolve(name), "mine");
    assertThatThrownBy(() -> publish(run("first", 1, 1)))
        .hasMessageContaining(name + " that is not Bakeoff's");
    assertThat(read(name)).isEqualTo("mine");
    assertThat(site().resolve("runs")).doesNotExist();
  }

  @Test
  void aReleasedSiteKeepsItsRunsAndTrendsWhenOneIsAdded() throws IOException {
    FileUtils.copyDirectory(new File("src/test/resources/sites/0.1.0"), site().toFile());
    List<PublishedRun> before = listed();
    publish(run("first", 1, 1, 1, 1));
    assertThat(before).hasSize(2);
    assertThat(listed()).hasSize(3).containsAll(before);
    for (PublishedRun old : before) {
      Run run = JournalReader.read(site().resolve("runs/" + old.id() + "/journal.jsonl"));
      assertThat(PublishedRun.of(Analysis.of(run)))
          .extracting(PublishedRun::points, PublishedRun::study)
          .containsExactly(old.points(), old.study());
      assertThat(read("index.html")).contains("runs/" + old.id(), "studies/" + old.study());
    }
  }

  @Test
  void aNewRunContinuesTheLinesOfAReleasedSite() throws IOException {
    FileUtils.copyDirectory(new File("src/test/resources/sites/0.1.0"), site().toFile());
    for (PublishedRun old : listed()) {
      String journal =
          read("runs/" + old.id() + "/journal.jsonl").replace(old.id(), "after-" + old.id());
      Run again = JournalReader.read(Files.writeString(dir.resolve("again"), journal));
      publish(new Site.Addition(Analysis.of(Redaction.of(again)), Display.PLAIN));
      assertThat(listed())
          .filteredOn(run -> run.study().equals(old.study()))
          .extracting(PublishedRun::points)
          .containsExactly(old.points(), old.points());
      assertThat(read("studies/" + old.study() + ".html"))
          .contains("after-")
          .doesNotContain("(setup ");
    }
  }

  @Test
  void aNewRunContinuesALineWhoseNameTheReleaseDidNotMask() throws IOException {
    String journal = Files.readString(Path.of("src/test/resources/journals/0.1.0/secrets.jsonl"));
    Run released = JournalReader.read(Files.writeString(dir.resolve("released"), journal));
    publish(new Site.Addition(Analysis.of(released), Display.PLAIN));
    // The release's digests were shorter.
    String asReleased =
        read("site.json").replaceAll(":\"(\\p{XDigit}{8})\\p{XDigit}{4}\"", ":\"$1\"");
    Files.writeString(site().resolve("site.json"), asReleased);
    String study = listed().get(0).study();

    String later = journal.replace(released.provenance().id(), "later");
    Run again = JournalReader.read(Files.writeString(dir.resolve("again"), later));
    publish(new Site.Addition(Analysis.of(Redaction.of(again)), Display.PLAIN));
    assertThat(listed()).extracting(PublishedRun::study).containsExactly(study, study);
    assertThat(read("studies/" + study + ".html")).doesNotContain("(setup ", "blue-team");
  }

  @Test
  void theReleasedManifestIsWrittenBackUnchanged() throws IOException {
    String text = Files.readString(RELEASED);
    assertThat(Manifest.parse(text).text()).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format":1,"id" | "format":2,"x" | its format needs a newer Bakeoff
          "trials":11,    | ''             | "trials" is missing
          "study":"       | "study":"../   | a run's id is damaged
          2026-12-25T     | soon           | "started" must be a time
          """)
  void aDamagedManifestIsRefusedAndKept(String sound, String damaged, String message)
      throws IOException {
    String text = Files.readString(RELEASED).replace(sound, damaged);
    Files.writeString(Files.createDirectories(site()).resolve("site.json"), text);
    assertThatThrownBy(() -> publish(run("first", 1, 1)))
        .hasMessageStartingWith("cannot read the site's site.json: " + message);
    assertThat(read("site.json")).isEqualTo(text);
  }
}
