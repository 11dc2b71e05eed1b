package dev.bakeoff.kind.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("alone")
class CommandSlicesIT extends Cli {
  /** About a tenth of a second of computing, with only the shell. */
  private static final String WORK = "i=0; while [ $i -lt 60000 ]; do i=$((i+1)); done";

  private static final String SLICES = "--order slices --summary - ";

  /**
   * Starts a run with the journal "j", whose rounds after the first are sure to be in slices.
   *
   * <p>On a noisy machine the pilots of equal commands may disagree, and Bakeoff is then right to
   * use whole trials; CommandSlicesTest covers that decision. A resumed run has no pilots and goes
   * on as it began, so this runs one round, marks its trials as sliced, and resumes it.
   */
  private Running startInSlices(int rounds, String flags, String... commands) throws Exception {
    String study = SLICES + "--out j " + flags;
    bakeoff(study + " -r 1", commands).expect(0);
    StringBuilder journal = new StringBuilder(lines("j").get(0) + "\n");
    for (JsonNode trial : trials()) {
      trial.withObjectProperty("details").put("slices", "1");
      journal.append(trial).append('\n');
    }
    write("j", journal.toString());
    return start(study + " --resume -r " + rounds, commands);
  }

  private List<JsonNode> trials() throws IOException {
    List<JsonNode> trials = new ArrayList<>();
    for (String line : lines("j")) {
      trials.add(JSON.readTree(line));
    }
    trials.removeIf(line -> !line.get("type").asText().equals("trial"));
    return trials;
  }

  /** The summary's order is no proof, since the marks on the first round would give it too. */
  private void assertLaterRoundsWereSliced() throws IOException {
    assertThat(trials())
        .filteredOn(trial -> trial.get("round").asInt() > 1)
        .isNotEmpty()
        .allSatisfy(trial -> assertThat(trial.at("/details/slices").asInt()).isGreaterThan(1));
  }

  @Test
  void onlyTheirPilotsTimesCanKeepEqualCommandsThatComputeFromSlices() throws Exception {
    JsonNode result = bakeoff(SLICES + "-r 1", WORK, WORK).expect(0).first();
    assertThat(result.get("order").asText() + " " + result.get("caveats"))
        .matches("slices .*|rounds .*(another time in slices|as long as another).*");
  }

  @Test
  void commandsThatComputeAreSlicedWithTheirHooksAndChecks() throws Exception {
    JsonNode result =
        startInSlices(
                5,
                "-w 1 --same-output -p 'echo p >>log' -C 'echo c >>log'",
                WORK + "; echo 1",
                WORK + "; echo  1")
            .finish()
            .expect(0)
            .first();
    assertThat(result.get("order").asText()).as(result.toString()).isEqualTo("slices");
    assertThat(result.get("rounds").asInt()).isEqualTo(5);
    assertLaterRoundsWereSliced();
    assertThat(mean(result, 0, "wall_time")).isGreaterThan(0.8 * mean(result, 0, "cpu_time"));
    // Rounds 1 and 2 have warm-ups. In the others, both prepare before the slices and conclude
    // after.
    assertThat(String.join("", lines("log"))).endsWith("ppcc".repeat(3));
    assertThat(bakeoff("report j").out()).startsWith("5 rounds in slices");
  }

  @Test
  void commandsThatSleepGetWholeTrialsAndTheirTrueRatio() throws Exception {
    JsonNode result = bakeoff(SLICES + "-r 5", "sleep 0.1", "sleep 0.12").expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo("rounds");
    assertThat(caveats(result)).contains("not_sliced");
    assertThat(result.at("/comparisons/0/ratio").asDouble()).isBetween(1.1, 1.3);
  }

  @Test
  void aWaitShorterThanTwoSlicesIsFoundToo() throws Exception {
    // The work is short, so that even on a slow machine the wait is well over the limit of 3%.
    String work = "i=0; while [ $i -lt 10000 ]; do i=$((i+1)); done; sleep ";
    JsonNode result = bakeoff(SLICES + "-r 1", work + "0", work + "0.008").expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo("rounds");
    assertThat(caveats(result)).contains("not_sliced");
  }

  @ParameterizedTest
  @ValueSource(strings = {"flock", "flock -n"})
  void commandsThatShareALockNeitherHangNorFail(String lock) throws Exception {
    Programs.require("flock");
    write("work.sh", WORK);
    JsonNode result =
        bakeoff(SLICES + "-r 3", lock + " lock sh work.sh", lock + " lock sh ./work.sh")
            .expect(0)
            .first();
    assertThat(result.get("order").asText()).isEqualTo("rounds");
    assertThat(result.get("caveats").toString()).contains("when they overlap");
  }

  @Test
  void aFailureOrATimeOutMidRoundLeavesTheOthersWhole() throws Exception {
    String inRoundTwo = "; [ $HYPERFINE_ITERATION = 1 ] || exit 0; ";
    JsonNode result =
        startInSlices(
                3,
                "--timeout 3s",
                WORK,
                WORK + inRoundTwo + "exit 7",
                WORK + inRoundTwo + "echo $$ >pid; while :; do :; done",
                WORK + " ")
            .finish()
            .expect(1)
            .first();
    assertThat(result.get("order").asText()).as(result.toString()).isEqualTo("slices");
    assertLaterRoundsWereSliced();
    assertThat(each(result, "status")).containsExactly("ok", "failed", "failed", "ok");
    assertThat(each(result, "trials")).containsExactly("3", "2", "2", "3");
    assertThat(each(result, "reason").get(2)).startsWith("timed out");
    assertThat(alive("pid")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void aSignalLeavesNoStoppedProcessAndTheRunGoesOnInSlices(String signal) throws Exception {
    // In round 2 each spins for as long as the file "spin" exists, in a child outside its group.
    write("spin", "");
    write("spin.sh", "echo $$ >>pids; while [ -e spin ]; do :; done");
    String command = WORK + "; [ $HYPERFINE_ITERATION != 1 ] || timeout 60 sh spin.sh";
    Running running = startInSlices(3, "", command, command);
    await("both to spin", () -> lines("pids").size() == 2);
    running.signal(signal);
    await("their end", () -> alive("pids").isEmpty());
    Files.delete(dir.resolve("spin"));
    JsonNode resumed =
        bakeoff(SLICES + "--out j -r 3 --resume", command, command).expect(0).first();
    assertThat(resumed.get("order").asText() + " " + resumed.get("rounds")).isEqualTo("slices 3");
    assertLaterRoundsWereSliced();
  }

  @Test
  void theEnvironmentsSizeIsEqualInARoundAndVariesBetweenRounds() throws Exception {
    String command = "env | wc -c >>sizes";
    bakeoff("-r 3", command, command, command, command).expect(0);
    assertThat(
            lines("sizes").stream()
                .collect(Collectors.groupingBy(size -> size, Collectors.counting()))
                .values())
        .containsExactly(4L, 4L, 4L);
  }

  @Test
  void singleThreadedCommandsShareACpuAndAHashSeedThatChangeBetweenRounds() throws Exception {
    String command =
        WORK
            + "; while read k v; do [ $k != Cpus_allowed_list: ] || c=$v; done </proc/$$/status"
            + "; echo $PYTHONHASHSEED $c >>seen";
    // Round 2 shows that they have one thread, so rounds 3 and 4 share a CPU.
    JsonNode result = startInSlices(4, "", command, command).finish().expect(0).first();
    assertThat(result.get("order").asText()).as(result.toString()).isEqualTo("slices");
    List<String> seen = lines("seen");
    List<String> rounds = seen.subList(seen.size() - 4, seen.size());
    assertThat(rounds).allMatch(line -> line.matches("\\d{9} \\d+"));
    assertThat(rounds.get(0)).isEqualTo(rounds.get(1)).isNotEqualTo(rounds.get(2));
    assertThat(rounds.get(2)).isEqualTo(rounds.get(3));
  }

  @Test
  void aShellThatOnlyWaitsForItsChildIsNoSecondThread() throws Exception {
    String command = "(" + WORK + "); nproc >>seen";
    startInSlices(3, "", command, command).finish().expect(0);
    assertThat(lines("seen")).endsWith("1", "1");
  }

  @Test
  void aCommandThatComputesUntilADeadlineGetsWholeTrials() throws Exception {
    String command =
        Programs.require(Programs.PYTHON)
            + " -c 'import time\nend = time.time() + 0.2\nwhile time.time() < end: pass'";
    JsonNode result = bakeoff(SLICES + "--out j -r 1", command, command).expect(0).first();
    assertThat(caveats(result)).contains("not_sliced");
    // The summary's time is without any queueing, which the deadline does not wait for.
    assertThat(trials().get(0).at("/values/wall_time").asDouble()).isGreaterThan(0.2);
  }

  @Test
  void parallelCommandsKeepAllTheirCpusAndTheUsersHashSeed() throws Exception {
    String command = "(" + WORK + ") & " + WORK + "; wait; echo $PYTHONHASHSEED $(nproc) >>seen";
    bakeoff(SLICES + "-r 2 --env PYTHONHASHSEED=7", command, command).expect(0);
    assertThat(lines("seen").stream().distinct()).singleElement().asString().startsWith("7 ");
  }

  @Test
  void aStudysOwnCpuTimeTakesThePlaceOfBakeoffs() throws Exception {
    assertThat(
            mean(
                bakeoff(
                        "-r 1 --extract '(?<cpu_time>\\d+)' --primary cpu_time --summary -",
                        "echo 42")
                    .expect(0)
                    .first(),
                0,
                "cpu_time"))
        .isEqualTo(42);
  }
}
