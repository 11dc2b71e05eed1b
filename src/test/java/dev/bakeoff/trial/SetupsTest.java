package dev.bakeoff.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.signals.Interruption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupsTest {
  @TempDir Path dir;

  private Setups.Setup setup(String name, String owner) {
    return new Setups.Setup(
        new Hooks(
            Map.of(
                Hook.SETUP,
                "printf +" + name + " >>log; test " + name + " != bad",
                Hook.CLEANUP,
                "printf /" + name + " >>log"),
            Shell.DEFAULT,
            dir,
            Map.of(),
            false),
        owner);
  }

  private String log(Setups.Setup... turns) throws IOException {
    try (RunContext context = new RunContext(new Interruption(), notice -> {}, false)) {
      Setups setups = new Setups(context);
      for (Setups.Setup turn : turns) {
        assertThat(setups.enter(List.of(turn)).isPresent())
            .isEqualTo(turn.equals(setup("bad", null)));
      }
    }
    return Files.readString(dir.resolve("log"));
  }

  @Test
  void equalSetupsAreSharedAndOthersTakeTurns() throws IOException {
    assertThat(log(setup("a", null), setup("a", null), setup("b", null), setup("a", null)))
        .isEqualTo("+a/a+b/b+a/a");
  }

  @Test
  void aContendersOwnSetupIsNotShared() throws IOException {
    assertThat(log(setup("a", "one"), setup("a", "one"), setup("a", "two"))).isEqualTo("+a/a+a/a");
  }

  @Test
  void aFailedSetupFailsAllWhoShareItAndIsStillCleanedUp() throws IOException {
    assertThat(log(setup("bad", null), setup("bad", null))).isEqualTo("+bad/bad");
  }
}
