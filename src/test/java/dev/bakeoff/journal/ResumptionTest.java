package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.testing.Runs;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ResumptionTest {
  private static final StudyHeader STUDY = Runs.ofCommands().contender("a").run().study();

  private final Map<String, String> machine = new HashMap<>(Map.of("cpu", "M1", "memory", "8 GiB"));
  private final Map<String, String> tools = new HashMap<>(Map.of("java", "17"));
  private final Map<String, String> inputs = new HashMap<>(Map.of("data.csv", "abc"));
  private final Map<String, String> untracked = new HashMap<>(Map.of("untracked a.py", "abc"));
  private final Map<String, String> display = new HashMap<>();

  private Provenance provenance() {
    return new Provenance(
        "id",
        Instant.EPOCH,
        1,
        List.of(),
        Spec.NONE,
        Map.of(),
        Map.copyOf(display),
        Map.copyOf(machine),
        Map.copyOf(tools),
        Map.copyOf(inputs),
        new Withheld(null, Map.of(), Map.copyOf(untracked), Map.of()),
        Sources.NONE);
  }

  private Optional<String> obstacleAfter(Runnable change) {
    Run earlier = new Run(STUDY, provenance(), List.of());
    change.run();
    return Resumption.obstacle(
        earlier, Optional.ofNullable(earlier.provenance().withheld()), STUDY, provenance());
  }

  @Test
  void whatDoesNotShapeAMeasurementMayChange() {
    assertThat(obstacleAfter(() -> display.put("--sort", "command"))).isEmpty();
    assertThat(obstacleAfter(() -> machine.put("memory", "7.9 GiB"))).isEmpty();
  }

  @Test
  void aFactThatTheJournalLacksIsNoObstacle() {
    assertThat(obstacleAfter(() -> tools.put("netty", "4"))).isEmpty();
    assertThat(obstacleAfter(() -> machine.put("cores", "8"))).isEmpty();
  }

  @Test
  void anotherMachineToolOrInputIsRefused() {
    assertThat(obstacleAfter(() -> machine.put("cpu", "M2")))
        .contains("this is another machine: cpu was M1 and is now M2");
    assertThat(obstacleAfter(() -> tools.put("java", "21"))).contains("java was 17 and is now 21");
    assertThat(obstacleAfter(() -> inputs.put("data.csv", "def"))).contains("data.csv has changed");
  }

  @Test
  void aFileThatOnlyTheNoteNamesMayAppearButNotChange() {
    assertThat(obstacleAfter(() -> untracked.put("untracked b.py", "abc"))).isEmpty();
    assertThat(obstacleAfter(() -> untracked.put("untracked a.py", "def")))
        .contains("untracked a.py has changed");
  }

  @Test
  void withoutItsNoteARunWithUncommittedFilesIsRefused() {
    Run clean = new Run(STUDY, provenance(), List.of());
    assertThat(Resumption.obstacle(clean, Optional.empty(), STUDY, provenance())).isEmpty();
    inputs.put(Provenance.UNNAMED_INPUTS, Provenance.MASKED);
    Run edited = new Run(STUDY, provenance(), List.of());
    assertThat(Resumption.obstacle(edited, Optional.empty(), STUDY, provenance()).orElseThrow())
        .contains("it depends on uncommitted files", "has no note of this run");
  }
}
