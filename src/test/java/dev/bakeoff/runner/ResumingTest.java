package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.engine.Progress;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.study.YamlStudies;
import dev.bakeoff.testing.Given;
import dev.bakeoff.testing.Studies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Studies that are built in code, and run and resumed with no command line. */
class ResumingTest {
  private static final ContenderKind COMMANDS = Kinds.named("run").orElseThrow();

  @TempDir Path dir;

  private Path journal() {
    return dir.resolve("journal");
  }

  private static Options options(String... pairs) {
    return Given.options(Kinds.studyFileOptions(), pairs);
  }

  private Options intoTheJournal(Options options) {
    return options.with(StudyOptions.OUT, journal()).with(StudyOptions.RESUME, true);
  }

  /** Two commands that print their own cost, so that no verdict depends on the machine. */
  private StudySpec study(Options whole, String... ofEach) {
    Options own =
        Given.options(
            COMMANDS.options(),
            Stream.concat(Stream.of("extract=(?<cost>.+)", "metric=cost::lower"), Stream.of(ofEach))
                .toArray(String[]::new));
    List<ContenderSpec> contenders =
        List.of(
            ContenderSpec.of("old", "echo 100", Map.of(), own),
            ContenderSpec.of("new", "echo 150", Map.of(), own));
    return new StudySpec(
        COMMANDS,
        null,
        null,
        Path.of(""),
        intoTheJournal(whole).with(StudyOptions.PRIMARY, "cost"),
        List.of(CaseSpec.of(Map.of(), contenders)));
  }

  private static Run run(StudySpec study) {
    return JournalReader.read(
        new StudyRunner(Planner.plan(study), new Progress() {}, new Interruption()).run());
  }

  private StudySpec journalled(String... given) {
    return JournalledStudy.resumed(journal(), options(given), new YamlStudies());
  }

  private void assertRefused(StudySpec study, String reason) throws IOException {
    String before = Files.readString(journal());
    assertThatThrownBy(() -> run(study)).hasMessageEndingWith(reason);
    assertThat(journal()).hasContent(before);
  }

  @Test
  void aStudyThatCodeBuiltIsResumedByCodeOrFromItsJournal() {
    Run first = run(study(options("runs=1")));
    assertThat(first.provenance().commandLine()).isEmpty();
    assertThat(first.cases().get(0).trials()).hasSize(2);
    assertThat(run(study(options("runs=2"))).cases().get(0).trials()).hasSize(4);
    Run last = run(journalled("runs=3"));
    assertThat(last.cases().get(0).trials())
        .hasSize(6)
        .startsWith(first.cases().get(0).trials().get(0));
    assertThat(last.cases().get(0).extended()).isTrue();
  }

  @Test
  void aJournalGivesBackItsStudyWithTheHiddenValues() throws IOException {
    StudySpec study =
        study(
            options("runs=1", "sort=command"),
            "env=MODE=fast",
            "timeout=90500ms",
            "ignore-failure=2,1");
    run(study);
    assertThat(Files.readString(journal())).contains("MODE=***").doesNotContain("MODE=fast");
    assertThat(journalled()).isEqualTo(study);
  }

  @Test
  void anotherSpellingIsTheSameStudyAndExtendsNothing() {
    run(study(options("runs=1", "budget=2m", "margin=5"), "timeout=60"));
    Run again =
        run(
            study(
                options("margin=5%", "budget=120s", "runs=1"), "timeout=1m", "show-output=false"));
    assertThat(again.cases().get(0).trials()).hasSize(2);
  }

  @Test
  void aChangedOptionIsNamedWithBothValues() throws IOException {
    run(study(options("runs=1"), "timeout=50s"));
    assertRefused(
        study(options("runs=1"), "timeout=50s", "warmup=5"), "--warmup was not given and is now 5");
    assertRefused(study(options("runs=1"), "timeout=60s"), "--timeout was 50s and is now 60s");
    assertRefused(
        study(options("runs=1", "seed=3"), "timeout=50s"), "--seed was not given and is now 3");
    assertThatThrownBy(() -> journalled("seed=3"))
        .hasMessageStartingWith("--seed cannot change when a run is resumed");
  }

  @Test
  void aLimitMayGrowButNotShrinkEvenBesideASecret() throws IOException {
    String secret = "env=API_TOKEN=beside-a-limit";
    run(study(options("runs=2", "budget=90s"), secret));
    run(study(options("runs=4", "budget=2m"), secret));
    assertRefused(study(options("runs=1"), secret), "--runs was 2 and is now 1; it may only grow");
    assertRefused(
        study(options("budget=1m"), secret), "--budget was 90s and is now 60s; it may only grow");
    assertRefused(
        study(options("runs=3"), secret),
        "it has 4 rounds already, and --runs 3 is their total, not how many to add");
  }

  @Test
  void aNewLimitTakesThePlaceOfAllTheOldOnes() {
    run(study(options("max-runs=1", "budget=90s")));
    assertThat(SpecWriter.limitsOf(journalled().options())).containsOnlyKeys("max-runs", "budget");
    assertThat(SpecWriter.limitsOf(journalled("budget=2m").options())).containsOnlyKeys("budget");
  }

  @Test
  void aSecretIsNotKeptYetItsChangeIsNoticed() throws IOException {
    run(study(options("runs=1"), "env=API_TOKEN=first-resumed"));
    assertRefused(
        study(options("runs=1"), "env=API_TOKEN=other-resumed"),
        "in --env, the text masked as *** has changed");
    assertThatThrownBy(this::journalled).hasMessageContaining("has a secret");
  }

  @Test
  void aStudyFileKeepsItsOwnSecretsAndMayNotChange() throws IOException {
    String yaml =
        "runs: 1\ncontenders: {a: {command: 'true', env: {API_TOKEN: in-the-file}, warmup: 0}}";
    run(Studies.read(dir, yaml, intoTheJournal(Options.NONE)));
    assertThat(run(journalled("runs=2")).cases().get(0).trials()).hasSize(2);
    Files.writeString(dir.resolve("s.yaml"), yaml.replace("warmup: 0", "warmup: 1"));
    assertRefused(journalled("runs=3"), "s.yaml has changed");
  }

  @Test
  void theJournalHasTheGateThatTheRunWasLastJudgedBy() {
    assertThat(Analysis.of(run(study(options("runs=3")))).gate()).isNull();
    assertThat(Analysis.of(run(journalled("fail-if-worse=5"))).gate().decision())
        .isEqualTo(RegressionGate.Decision.TRIPPED);
    assertThat(run(journalled("fail-if-undecided")).study().gate())
        .isEqualTo(Gate.onPrimary(0.05, true, false));
    assertThat(run(study(options("runs=3"))).study().gate()).isEqualTo(Gate.NONE);
  }

  @Test
  void aJournalOfTheReleaseIsRefusedInOneSentence() throws IOException {
    Files.copy(Path.of("src/test/resources/journals/0.1.0/commands.jsonl"), journal());
    String reason = "release 0.1.0 wrote it, and did not record its study in full; start a new run";
    assertThatThrownBy(this::journalled).hasMessageEndingWith(reason);
    assertRefused(study(options("runs=3")), reason);
  }
}
