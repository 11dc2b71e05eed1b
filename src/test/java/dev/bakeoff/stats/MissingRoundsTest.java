package dev.bakeoff.stats;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bakeoff.model.Metric;
import dev.bakeoff.testing.Runs;
import java.util.List;
import org.junit.jupiter.api.Test;

/** In each of these the machine's speed changes, and some contenders lack some rounds. */
class MissingRoundsTest {
  @Test
  void aPairIsComparedOverTheRoundsThatBothHave() {
    CaseResult result =
        Runs.ofCommands()
            .contender("a", NaN, 1, 2, 3, 50, 60)
            .contender("b", 1, 2, 4, 6, NaN, NaN)
            .result();
    assertThat(result.comparisons().get(0).estimate()).isCloseTo(2, within(1e-12));
    assertThat(result.winner()).isEqualTo("a");
    assertThat(result.caveats()).isEmpty();
  }

  @Test
  void trialsArePairedByTheirRoundsAndNotByTheirPlaces() {
    CaseResult result =
        Runs.ofCommands().contender("a", 1, 2, 4, 8).contender("b", 3, 6, 12, 24).result();
    ContenderResult b = result.contenders().all().get(1);
    ContenderResult late = new ContenderResult(b.header(), b.trials().subList(1, 4));
    assertThat(result.judge().compare(result.order().get(0), late, Metric.WALL_TIME).get())
        .extracting(Comparison::estimate)
        .satisfies(ratio -> assertThat(ratio).isCloseTo(3, within(1e-12)));
  }

  @Test
  void theRankingIsNotThatOfTheRoundsWhichEachHappenedToHave() {
    // The true times are as 3 to 2 to 1, and "slow" never meets "fast".
    CaseResult result =
        Runs.ofCommands()
            .contender("slow", 3, 3, 3, NaN, NaN, NaN)
            .contender("middle", 2, 2, 2, 20, 20, 20)
            .contender("fast", NaN, NaN, NaN, 10, 10, 10)
            .result();
    assertThat(result.order().stream().map(ContenderResult::name))
        .isEqualTo(List.of("fast", "middle", "slow"));
    assertThat(result.winner()).isNull();
  }

  @Test
  void twoThatShareNoRoundHaveNoVerdict() {
    CaseResult result =
        Runs.ofCommands()
            .contender("a", 1, 1, 1, NaN, NaN, NaN)
            .contender("b", NaN, NaN, NaN, 9, 9, 9)
            .result();
    assertThat(result.comparisons()).isEmpty();
    assertThat(result.winner()).isNull();
  }
}
