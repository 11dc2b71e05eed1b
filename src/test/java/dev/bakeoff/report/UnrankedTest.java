package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Status;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Wherever cases are summed up, a contender that is out of one is named. */
class UnrankedTest {
  private static Runs step(int n, double third) {
    return Runs.ofCommands()
        .parameter("n", "" + n)
        .contender("base", 4, 4, 4)
        .contender("other", third, third, third);
  }

  private static List<Runs> healthy(int cases) {
    return new ArrayList<>(
        IntStream.range(0, cases).mapToObj(n -> step(n, 2).contender("leader", 1, 1, 1)).toList());
  }

  @Test
  void theListOfCasesSaysThatTheLeaderIsOut() {
    List<Runs> cases = healthy(2);
    cases.add(step(2, 2).rejected("leader", Status.FAILED, "exit code 1"));
    cases.add(step(3, 2).rejected("leader", Status.WRONG, "other output"));
    assertThat(Rendered.page(Runs.suite(cases)))
        .contains("2</a>: leader failed. other is 2.0× faster than base")
        .contains("3</a>: leader is wrong. other is 2.0× faster than base");
  }

  @Test
  void aFailuresColoursAreNotOnThePage() {
    Runs runs = step(1, 2).rejected("leader", Status.FAILED, "\u001b[31mno such file\u001b[0m");
    assertThat(Rendered.page(runs.analysis())).contains(">leader failed: no such file<");
  }

  @Test
  void theOverviewNamesTheContenderThatIsOutAndGivesItNoRatio() {
    List<Runs> cases = healthy(6);
    cases.add(
        step(6, 2)
            .contender("leader", 1, 1, 1)
            .caveat(CaveatCode.LAZY_RESULT.about("leader", "It is lazy.")));
    cases.add(step(7, 8).rejected("leader", Status.FAILED, "exit code 1"));
    assertThat(Rendered.terminal(Runs.suite(cases), Display.PLAIN).replaceAll("\\s+", " "))
        .contains("n=6 leader 4 s invalid other")
        .contains("Geometric mean of leader over 6 of 8 cases")
        .contains("8 cases: 1 worse (one failed), 1 invalid, 6 better.")
        .contains(
            "n=6: leader is invalid: It is lazy. To rank it anyway, add --accept lazy_result.");
  }
}
