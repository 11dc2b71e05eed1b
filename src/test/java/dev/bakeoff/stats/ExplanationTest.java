package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.testing.Runs;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each stack is written as {@code main>parse>lib:sort 20}, with its time in hundredths. */
class ExplanationTest {
  private static final int BATCHES = 20;

  private static Frame frame(String text) {
    if (text.equals("waiting")) {
      return Frame.WAITING;
    }
    String[] parts = text.split("@", 2);
    return text.startsWith("lib:")
        ? Frame.library(text.substring(4), "lib")
        : new Frame(parts[0], parts.length > 1 ? parts[1] : "a.py", 1, Frame.Role.OWN);
  }

  private static Profile profile(String stacks) {
    Profile profile = Profile.EMPTY;
    for (String each : stacks.split(", ", -1)) {
      String[] words = each.split(" ", 2);
      profile =
          profile.plus(
              Stream.of(words[0].split(">", -1)).map(ExplanationTest::frame).toList(),
              Double.parseDouble(words[1]) / 10);
    }
    return profile;
  }

  /** The timed ratio is that of the totals, while the contender is sampled on a slower machine. */
  private static Explanation explain(String before, String after) {
    Profile baseline = profile(before);
    Profile contender = profile(after);
    double ratio = contender.total() / baseline.total();
    Map<Integer, Profile> batch =
        Map.of(0, baseline, 1, Profile.sum(List.of(contender, contender)));
    return explain(
        Runs.ofCommands().contender("a", 1, 1, 1, 1).contender("b", ratio, ratio, ratio, ratio),
        new Profiles("wall_time", Collections.nCopies(BATCHES, batch), Map.of()));
  }

  private static Explanation explain(Runs timed, Profiles profiles) {
    Run run = timed.run();
    return Explanation.of(CaseResult.of(run.cases().get(0).with(profiles), run.study())).get(0);
  }

  private static List<String> lines(Explanation explanation) {
    return explanation.causes().stream()
        .map(cause -> cause.function().name() + " " + Math.round(100 * cause.change()))
        .toList();
  }

  @Test
  void aSlowerCalleeIsNamedWithItsCallerAndNobodyElseIs() {
    Explanation found =
        explain("main 30, main>a 50, main>a>b 20", "main 30, main>a 50, main>a>b 28");
    assertThat(lines(found)).containsExactly("b 8");
    assertThat(found.causes().get(0).caller()).isEqualTo(frame("a"));
    assertThat(found.causes().get(0).interval().contains(0.08)).isTrue();
    assertThat(found.rest()).isCloseTo(0, within(1e-9));
  }

  @Test
  void theChangesAddUpToTheWholeAndTheLargestIsFirst() {
    Explanation found = explain("a 40, b 40, c 19.9, d 0.1", "a 45, b 28, c 19.9, d 0.4");
    assertThat(lines(found)).containsExactly("b -12", "a 5");
    assertThat(found.rest()).isCloseTo(0.003, within(1e-9));
    assertThat(found.stacks().stream().mapToDouble(StackChange::contender).sum())
        .isCloseTo(0.933, within(1e-9));
    assertThat(found.stacks())
        .filteredOn(box -> box.cause() != null)
        .extracting(box -> box.frame().name())
        .containsExactly("a", "b");
  }

  @Test
  void aLibrarysTimeGoesToTheFunctionThatCallsIt() {
    Explanation found =
        explain(
            "main 60, main>a>lib:format>lib:x 10, main>a>lib:format>lib:y 10, main>b>lib:format 20",
            "main 60, main>a>lib:format>lib:x 18, main>a>lib:format>lib:y 12, main>b>lib:format"
                + " 20");
    assertThat(lines(found)).containsExactly("a 10");
    assertThat(found.causes().get(0).within()).isEqualTo(frame("lib:format"));
  }

  @Test
  void withoutCodeOfTheProjectsTheLibrarysFunctionIsNamed() {
    assertThat(lines(explain("lib:x>lib:y 50, lib:x 50", "lib:x>lib:y 60, lib:x 50")))
        .containsExactly("y 10");
  }

  @Test
  void waitingIsALineOfItsOwnAndSaysWhere() {
    Explanation found = explain("main>a 50, main>b 50", "main>a 50, main>b 50, main>b>waiting 30");
    assertThat(lines(found)).containsExactly("(waiting) 30");
    assertThat(found.causes().get(0).within()).isEqualTo(frame("b"));
  }

  @Test
  void aNewFunctionThatOnlyWaitsWasNotExtractedFromItsCaller() {
    Explanation found = explain("main 50, main>a 50", "main 49.9, main>a 50, main>nap>waiting 30");
    assertThat(found.causes().get(0).within()).isEqualTo(frame("nap"));
  }

  @Test
  void functionsPairAcrossFilesAndClassesButNamesakesStayApart() {
    assertThat(lines(explain("f@old.py 50, g@old.py 50", "f@new.py 50, g@new.py 57")))
        .containsExactly("g 7");
    assertThat(lines(explain("Old.f 10, Old.g 90", "New.f 40, New.g 90")))
        .containsExactly("New.f 30");
    assertThat(lines(explain("f@a.py 50, f@b.py 50", "f@a.py 60, f@b.py 45")))
        .containsExactly("f 10", "f -5");
  }

  @Test
  void aRenamingIsNoChangeAndHidesNone() {
    String before = "main>x 30, main>x>y 20, main>z 10, main>c 40";
    assertThat(lines(explain(before, "main>p 30, main>p>q 20, main>r 10, main>c 45")))
        .containsExactly("c 5");
    Explanation slower = explain(before, "main>p 36, main>p>y 20, main>z 10, main>c 40");
    assertThat(lines(slower)).containsExactly("p 6");
    assertThat(slower.causes().get(0).inPlaceOf()).containsExactly(frame("x"));
  }

  @Test
  void inliningAndExtractingAreNoChange() {
    String apart = "main>a 10, main>a>f 20, main>b 10, main>b>f 20, main>c 40";
    assertThat(lines(explain(apart, "main>a 30, main>b 30, main>c 45"))).containsExactly("c 5");
    assertThat(lines(explain("main>a 30, main>b 30, main>c 40", apart))).isEmpty();
    Explanation slower = explain(apart, "main>a 38, main>b 30, main>c 40");
    assertThat(lines(slower)).containsExactly("a 8");
    assertThat(slower.causes().get(0).inPlaceOf()).containsExactly(frame("f"));
  }

  @Test
  void aFunctionThatAppearsOrVanishesIsNamed() {
    Explanation found = explain("main 80, main>a>gone 20", "main 80, main>b>added 5");
    assertThat(lines(found)).containsExactly("gone -20", "added 5");
    assertThat(found.causes())
        .extracting(Cause::presence)
        .containsExactly(Cause.Presence.GONE, Cause.Presence.NEW);
  }

  @Test
  void aDoubtfulRatioBlamesNoFunctionForIt() {
    Map<Integer, Profile> same = Map.of(0, profile("a 90, b 10"), 1, profile("a 90, b 10"));
    Explanation found =
        explain(
            Runs.ofCommands().contender("a", 1, 1, 1, 1).contender("b", 1.3, 0.9, 1.2, 1.0),
            new Profiles("wall_time", Collections.nCopies(BATCHES, same), Map.of()));
    assertThat(found.causes()).isEmpty();
    assertThat(found.restInterval().contains(0)).isTrue();
  }

  @Test
  void twoRoundsExplainNothing() {
    Map<Integer, Profile> batch = Map.of(0, profile("a 100"), 1, profile("a 200"));
    Explanation found =
        explain(
            Runs.ofCommands().contender("a", 1, 1, 1).contender("b", 2, 2, 2),
            new Profiles("wall_time", List.of(batch, batch), Map.of()));
    assertThat(found.causes()).isEmpty();
    assertThat(found.problem()).contains("--explain-time");
  }
}
