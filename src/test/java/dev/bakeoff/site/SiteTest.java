package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.Git;
import dev.bakeoff.report.Display;
import dev.bakeoff.runner.Redaction;
import dev.bakeoff.shard.Shards;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.testing.Suites;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SiteTest {
  private static final Path RELEASED = Path.of("src/test/resources/sites/format-1/site.json");

  @TempDir Path dir;

  private final List<String> warnings = new ArrayList<>();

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

  private static Site.Addition addition(Run run) {
    return new Site.Addition(Analysis.of(Redaction.of(run)), Display.PLAIN);
  }

  private Site.Update update(Site.Addition... additions) {
    return new Site.Update(
        List.of(additions), null, SiteTest::addition, Git.in(dir), warnings::add);
  }

  private boolean publish(Site.Addition... additions) throws IOException {
    return SiteFolder.publish(site(), update(additions));
  }

  private void copyReleasedSite() throws IOException {
    FileUtils.copyDirectory(new File("src/test/resources/sites/0.1.0"), site().toFile());
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    for (File file : FileUtils.listFiles(site().toFile(), null, true)) {
      contents.put(file.toPath(), Hashes.sha256(file.toPath()));
    }
    contents.remove(site().resolve(".lock"));
    return contents;
  }

  private PublishedRun entry(String id) throws IOException {
    return Json.read(read("runs/" + id + "/entry.json"), Entry.class).run();
  }

  /** One of the release's journals under another id, with some of its texts replaced. */
  private Run sample(String name, String id, String... replacements) throws IOException {
    String journal =
        Files.readString(Path.of("src/test/resources/journals/0.1.0", name + ".jsonl"))
            .replaceFirst("\"id\":\"[^\"]*\"", "\"id\":\"" + id + "\"");
    for (int i = 0; i < replacements.length; i += 2) {
      assertThat(journal).contains(replacements[i]);
      journal = journal.replace(replacements[i], replacements[i + 1]);
    }
    return JournalReader.read(Files.writeString(dir.resolve("sample"), journal));
  }

  /** Leaves of a run only what the release left: its journal, and its line with this address. */
  private void asReleased(Run run, String address) throws IOException {
    String folder = "runs/" + run.provenance().id();
    Files.write(site().resolve(folder + "/journal.jsonl"), Journal.bytesOf(run));
    Files.delete(site().resolve(folder + "/entry.json"));
    Files.writeString(
        site().resolve("site.json"),
        read("site.json")
            .replaceFirst(
                "(\"id\":\"" + run.provenance().id() + "\".*?\"study\":\")[^\"]*", "$1" + address));
  }

  private String read(String path) throws IOException {
    return Files.readString(site().resolve(path));
  }

  private List<Manifest.Listed> listed() throws IOException {
    return Manifest.parse(read("site.json")).runs();
  }

  @Test
  void aRunGetsAPageAJournalAndAPlaceInTheListings() throws IOException {
    Site.Addition run = run("first", 1, 1, 1, 1);
    assertThat(publish(run)).isTrue();
    assertThat(JournalReader.read(site().resolve("runs/first/journal.jsonl")).cases())
        .isEqualTo(run.analysis().run().cases());
    for (String page : List.of("runs/first/index.html", "index.html", "feed.xml")) {
      assertThat(read(page)).contains("b is 2.0× slower than a");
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
    assertThat(listed()).allMatch(run -> run.points().size() == 41);
  }

  @Test
  void aRunIsPublishedAgainOnlyIfItHasMoreTrials() throws IOException {
    publish(run("first", 1, 1, 1));
    assertThat(publish(run("first", 1, 1, 1))).isFalse();
    assertThat(publish(run("first", 1, 1, 1, 1))).isTrue();
    assertThat(listed()).extracting(Manifest.Listed::trials).containsExactly(6L);
  }

  @Test
  void runsOfOneStudyShareATrendAndAreListedNewestFirst() throws IOException {
    publish(run("later", 2, 1));
    publish(run("earlier", 1, 1));
    assertThat(listed()).extracting(Manifest.Listed::id).containsExactly("later", "earlier");
    assertThat(listed().get(0).study()).isEqualTo(listed().get(1).study());
  }

  @Test
  void trendsThatTheReleaseSplitComeTogetherAndTheirLinksStayGood() throws IOException {
    Run named = sample("revisions", "a-named");
    Run byId = sample("revisions", "b-by-id", "\"main\"", "\"f900313\"", "\"HEAD\"", "\"8fc9182\"");
    publish(addition(named), addition(byId));
    asReleased(named, "first");
    asReleased(byId, "second");

    publish(run("other", 1, 1));

    assertThat(listed()).filteredOn(run -> run.study().equals("first")).hasSize(2);
    assertThat(read("studies/second.html")).contains("url=first.html");
    assertThat(publish()).isFalse();
  }

  @Test
  void revisionsOfDifferentCommandsThatTheReleaseMergedComeApart() throws IOException {
    Run one = sample("revisions", "one");
    Run two = sample("revisions", "two", "run.sh", "other.sh");
    publish(addition(one), addition(two));
    assertThat(listed().get(0).study()).isNotEqualTo(listed().get(1).study());
    asReleased(one, "shared");
    asReleased(two, "shared");

    publish();

    assertThat(read("studies/shared.html")).contains("one/").doesNotContain("two/");
    assertThat(read("studies/" + listed().get(0).study() + ".html")).contains("two/");
    assertThat(publish()).isFalse();
  }

  @Test
  void eachRevisionHasItsOwnCommitAndTheLaterOneARatio() throws IOException {
    publish(addition(sample("revisions", "one")));
    PublishedRun run = entry("one");
    assertThat(run.commitOf(0).id()).startsWith("f9003137");
    assertThat(run.commitOf(1).id()).startsWith("8fc9182f");
    assertThat(run.cases().get(0).points().get(0).ratio()).isNull();
    assertThat(Math.exp(run.cases().get(0).points().get(1).ratio().log())).isBetween(3.05, 3.15);
  }

  @Test
  void everyCaseIsKeptAndTheWorstLeadsWhereverItStands() throws IOException {
    List<Runs> cases = new ArrayList<>();
    for (int n = 1; n <= 30; n++) {
      double time = n == 29 ? 2 : 1;
      cases.add(
          Runs.ofCommands()
              .parameter("n", "" + n)
              .contender("a", 1, 1, 1)
              .contender("b", time, time, time));
    }
    Run run = Runs.suite(cases).run();
    publish(addition(run.with(Gate.onPrimary(0.05, false, false))));
    assertThat(publish(addition(run))).as("a copy without the gate replaces it").isFalse();

    Manifest.Listed listed = listed().get(0);
    assertThat(listed.points()).hasSize(60);
    assertThat(listed.verdicts())
        .hasSize(2)
        .first()
        .asString()
        .startsWith("n=29: b is 2.0× slower");
    assertThat(listed.gate().tripped()).containsExactly("n=29");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deleted", "emptied", "cut short", "zeroed"})
  void anyFileButAJournalIsRestored(String damage) throws IOException {
    copyReleasedSite();
    publish(run("first", 1, 1, 1, 1));
    Map<Path, String> sound = contents();
    assertThat(sound.keySet()).hasSizeGreaterThan(15);
    for (Path file : sound.keySet()) {
      if (!file.endsWith("journal.jsonl")) {
        byte[] bytes = Files.readAllBytes(file);
        switch (damage) {
          case "deleted" -> Files.delete(file);
          case "emptied" -> Files.write(file, new byte[0]);
          case "cut short" -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
          default -> Files.write(file, new byte[bytes.length]);
        }
        assertThat(publish(run("first", 1, 1, 1, 1))).as("%s", file).isTrue();
        assertThat(contents()).as("%s", file).isEqualTo(sound);
      }
    }
    assertThat(warnings).singleElement().asString().contains("site.json was lost or damaged");
  }

  @Test
  void aReleasedSiteWithoutItsManifestKeepsItsRunsAddressesAndFeed() throws IOException {
    copyReleasedSite();
    Manifest before = Manifest.parse(read("site.json"));
    Files.delete(site().resolve("site.json"));
    publish();
    Manifest after = Manifest.parse(read("site.json"));
    assertThat(after.id()).isEqualTo(before.id());
    assertThat(after.url()).isEqualTo(before.url());
    assertThat(after.runs().stream().map(Manifest.Listed::study))
        .containsExactly("4b7ebea5-c895", "b102e16b-267a");
  }

  @Test
  void aDamagedJournalIsToldOfAndNeverReplacesWhatIsKnown() throws IOException {
    publish(run("first", 1, 1, 1, 1));
    Map<Path, String> sound = contents();
    Path journal = site().resolve("runs/first/journal.jsonl");
    Files.write(journal, Files.readAllLines(journal).subList(0, 3));
    Files.delete(site().resolve("runs/first/index.html"));

    publish();
    assertThat(warnings).anyMatch(each -> each.contains("runs/first/journal.jsonl"));
    assertThat(listed().get(0).trials()).isEqualTo(6);

    publish(run("first", 1, 1, 1, 1));
    assertThat(contents()).isEqualTo(sound);
  }

  private Site.Addition pool(int... shards) {
    List<Shards.Named> given = new ArrayList<>();
    for (int shard : shards) {
      Path file = Path.of("src/test/resources/journals/0.1.0/shard-" + shard + ".jsonl");
      given.add(new Shards.Named(file.toString(), JournalReader.read(file)));
    }
    return addition(Shards.pool(given));
  }

  @Test
  void aWholePoolReplacesItsPartsAndTheirLinksLeadToIt() throws IOException {
    publish(pool(1), pool(2));
    List<Manifest.Listed> parts = listed();
    assertThat(parts).hasSize(2);

    publish(pool(1, 2));

    String whole = pool(1, 2).analysis().run().provenance().id();
    assertThat(listed()).extracting(Manifest.Listed::id).containsExactly(whole);
    for (Manifest.Listed part : parts) {
      assertThat(read("runs/" + part.id() + "/index.html")).contains("../" + whole + "/index.html");
    }
    assertThat(publish(pool(1))).isFalse();
  }

  @Test
  void aPartialPoolIsNotAddedAfterItsWholeOne() throws IOException {
    publish(pool(1, 2));
    assertThat(publish(pool(2))).isFalse();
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
    assertThat(Site.stage(new SiteFolder.Reader(site()), update(run("first", 1, 1)), dir))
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
    copyReleasedSite();
    List<Manifest.Listed> before = listed();
    publish(run("first", 1, 1, 1, 1));
    assertThat(before).hasSize(2);
    assertThat(listed()).hasSize(3);
    assertThat(listed())
        .flatMap(Manifest.Listed::verdicts)
        .contains("HEAD is 3.1× slower than main (1.3× to 7.5×, 95%). (busy_machine)");
    for (int i = 0; i < before.size(); i++) {
      Manifest.Listed old = before.get(i);
      assertThat(listed().get(i))
          .usingRecursiveComparison()
          .ignoringFields("family", "verdicts")
          .withEqualsForType((one, other) -> Math.abs(one / other - 1) < 1e-6, Double.class)
          .isEqualTo(old);
      assertThat(listed().get(i).verdicts()).hasSameSizeAs(old.verdicts());
      assertThat(read("index.html")).contains("runs/" + old.id(), "studies/" + old.study());
      assertThat(read("runs/" + old.id() + "/index.html")).contains("studies/" + old.study());
    }
  }

  @Test
  void aNewRunContinuesTheLinesOfAReleasedSite() throws IOException {
    copyReleasedSite();
    for (Manifest.Listed old : listed()) {
      String journal =
          read("runs/" + old.id() + "/journal.jsonl").replace(old.id(), "after-" + old.id());
      Run again = JournalReader.read(Files.writeString(dir.resolve("again"), journal));
      publish(new Site.Addition(Analysis.of(Redaction.of(again)), Display.PLAIN));
      assertThat(listed())
          .filteredOn(run -> run.study().equals(old.study()))
          .extracting(Manifest.Listed::points)
          .hasSize(2)
          .allMatch(points -> points.keySet().equals(old.points().keySet()));
      assertThat(read("studies/" + old.study() + ".html"))
          .contains("after-")
          .doesNotContain("\"setup\":1");
    }
  }

  @Test
  void aNewRunContinuesALineWhoseNameTheReleaseDidNotMask() throws IOException {
    String journal = Files.readString(Path.of("src/test/resources/journals/0.1.0/secrets.jsonl"));
    Run released = JournalReader.read(Files.writeString(dir.resolve("released"), journal));
    publish(new Site.Addition(Analysis.of(released), Display.PLAIN));
    asReleased(released, "unmasked");
    String study = listed().get(0).study();

    String later = journal.replace(released.provenance().id(), "later");
    Run again = JournalReader.read(Files.writeString(dir.resolve("again"), later));
    publish(new Site.Addition(Analysis.of(Redaction.of(again)), Display.PLAIN));
    assertThat(listed()).extracting(Manifest.Listed::study).containsExactly(study, study);
    assertThat(read("studies/" + study + ".html")).doesNotContain("\"setup\":1", "blue-team");
  }

  @Test
  void theReleasedManifestIsWrittenBackUnchanged() throws IOException {
    String text = Files.readString(RELEASED);
    assertThat(Manifest.parse(text).text()).isEqualTo(text);
  }

  @Test
  void aRunWithoutAJournalKeepsItsLine() throws IOException {
    Files.copy(RELEASED, Files.createDirectories(site()).resolve("site.json"));
    Manifest.Listed before = listed().get(0);
    publish(run("first", 1, 1));
    assertThat(listed().get(0))
        .usingRecursiveComparison()
        .ignoringFields("family", "verdicts")
        .isEqualTo(before);
    assertThat(warnings).singleElement().asString().contains(before.id(), "without its journal");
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
  void aDamagedManifestWithNoJournalsBesideItIsRefusedAndKept(
      String sound, String damaged, String message) throws IOException {
    String text = Files.readString(RELEASED).replace(sound, damaged);
    Files.writeString(Files.createDirectories(site()).resolve("site.json"), text);
    assertThatThrownBy(() -> publish(run("first", 1, 1)))
        .hasMessageStartingWith("cannot read the site's site.json: " + message);
    assertThat(read("site.json")).isEqualTo(text);
  }
}
