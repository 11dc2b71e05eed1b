package dev.bakeoff.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileLineTest {
  @TempDir Path dir;

  private static Frame own(String name) {
    return new Frame(name, "src/a b.cc", 7, Frame.Role.OWN);
  }

  private Path saved(Profiles profiles) {
    Run run = Runs.ofCommands().contender("a", 1).contender("b", 1).run();
    Path file = dir.resolve("run.jsonl");
    Journal.save(
        new Run(run.study(), run.provenance(), List.of(run.cases().get(0).with(profiles))),
        file,
        new Masker());
    return file;
  }

  private static Profiles small() {
    Profile profile =
        Profile.EMPTY
            .plus(List.of(own("<lambda>"), own("operator<<"), own("a;b \"ü\"")), 0.25)
            .plus(List.of(Frame.WAITING), 0.000001);
    return new Profiles(
        "wall_time", List.of(Map.of(0, profile), Map.of(0, Profile.EMPTY)), Map.of(1, "static"));
  }

  @Test
  void profilesComeBackAsTheyWere() {
    assertThat(JournalReader.read(saved(small())).cases().get(0).profiles()).isEqualTo(small());
  }

  @Test
  void aDamagedLineIsRefusedWithItsPlace() throws IOException {
    Path file = saved(small());
    Files.writeString(file, Files.readString(file).replace("[[0,1,2],", "[[0,1,9],"));
    assertThatThrownBy(() -> JournalReader.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("run.jsonl:5: a profile names item 9");
  }

  @Test
  void aStackDeeperThanAnyThatIsWrittenIsRefused() throws IOException {
    Path file = saved(small());
    Files.writeString(
        file, Files.readString(file).replace("[[0,1,2],", "[[0" + ",1".repeat(5000) + "],"));
    assertThatThrownBy(() -> JournalReader.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("too deep");
  }

  @Test
  void endlessStacksFitTheLimitAndEachFunctionKeepsItsTime() throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    List<Frame> functions = IntStream.range(0, 12).mapToObj(i -> own("f" + i)).toList();
    List<Map<Integer, Profile>> batches = new ArrayList<>();
    for (int batch = 0; batch < 10; batch++) {
      Map<List<Frame>, Double> seconds = new HashMap<>();
      for (int i = 0; i < 600; i++) {
        seconds.put(
            random.ints(1 + random.nextInt(300), 0, 12).mapToObj(functions::get).toList(), 0.001);
      }
      batches.add(Map.of(0, new Profile(seconds)));
    }
    Profiles whole = new Profiles("wall_time", batches, Map.of());
    Path file = saved(whole);
    assertThat(Files.readAllLines(file).get(4).length()).isLessThan(ProfileLine.MOST_BYTES);
    UnaryOperator<List<Frame>> leaf = stack -> List.of(stack.get(Frame.answerableIn(stack)));
    Profile kept = JournalReader.read(file).cases().get(0).profiles().of(0).mapped(leaf);
    whole
        .of(0)
        .mapped(leaf)
        .seconds()
        .forEach(
            (stack, time) -> assertThat(kept.seconds().get(stack)).isCloseTo(time, within(1e-6)));
  }
}
