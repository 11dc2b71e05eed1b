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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RelinksTest {
  @TempDir Path dir;
  private final RunContext context = new RunContext(new Interruption(), notice -> {}, false);
  private final Setups setups = new Setups(context);
  private final Relinks relinks = new Relinks(context, setups, Setups.Observer.NONE);

  @AfterEach
  void close() {
    context.close();
  }

  private Hooks hooks(String name, String setup, Path folder) {
    String link = "echo " + name + " $BAKEOFF_LAYOUT >>log; test " + name + " != bad";
    return new Hooks(
        Map.of(Hook.RELINK, link, Hook.SETUP, setup), Shell.DEFAULT, folder, Map.of(), false);
  }

  private Hooks hooks(String name) {
    return hooks(name, ":", dir);
  }

  private List<String> log() throws IOException {
    return Files.readAllLines(dir.resolve("log"));
  }

  @Test
  void aBuildIsLinkedOnceInEachRound() throws IOException {
    for (int round : List.of(1, 1, 2, 2)) {
      assertThat(relinks.enter(hooks("a"), round)).isEmpty();
    }
    assertThat(log())
        .containsExactly("a " + context.layoutOf(1), "a " + context.layoutOf(2))
        .doesNotHaveDuplicates();
  }

  @Test
  void anotherSetupOrAnotherLinkUndoesIt() throws IOException {
    for (Hooks next : List.of(hooks("a"), hooks("a", "true", dir), hooks("b"), hooks("a"))) {
      setups.enter(List.of(new Setups.Setup(next, null)));
      relinks.enter(next, 1);
    }
    assertThat(log()).map(line -> line.charAt(0)).containsExactly('a', 'a', 'b', 'a');
  }

  @Test
  void aFailureFailsAllWhoShareTheLink() throws IOException {
    assertThat(List.of(relinks.enter(hooks("bad"), 1), relinks.enter(hooks("bad"), 1)))
        .allSatisfy(failure -> assertThat(failure.orElseThrow()).startsWith("--relink failed"));
    assertThat(log()).hasSize(1);
  }

  @Test
  void onlyDifferentCommandsInOneFolderTakeTurns() {
    assertThat(Relinks.takeTurns(List.of(hooks("a"), hooks("b")))).isTrue();
    assertThat(Relinks.takeTurns(List.of(hooks("a"), hooks("a", "true", dir)))).isFalse();
    assertThat(Relinks.takeTurns(List.of(hooks("a"), hooks("b", ":", dir.resolve("b"))))).isFalse();
  }
}
