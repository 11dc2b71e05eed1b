package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.TradeoffListing;
import dev.bakeoff.report.block.Block.Listing;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class TradeoffTest {
  private static final Metric BYTES = Metric.bytes("bytes");

  @Test
  void onlyAContenderThatIsSurelyNoBetterOnEitherIsBeaten() {
    Runs runs =
        Runs.ofCommands()
            .also(BYTES, 1000)
            .contender("fast", 1, 1, 1)
            .also(BYTES, 500)
            .contender("small", 5, 5, 5)
            .also(BYTES, 499)
            .contender("a shade smaller", 9, 9, 9)
            .also(BYTES, 600)
            .contender("worse at both", 6, 6, 6)
            .also(BYTES, 1000)
            .contender("as large, but slower", 2, 2, 2)
            .also(BYTES, 1100)
            .contender("perhaps faster", 0.5, 1.5, 3)
            .rejected("broken", Status.FAILED, "no");
    Tradeoff tradeoff = Tradeoff.of(runs.result(), List.of("wall_time", "bytes")).orElseThrow();
    assertThat(tradeoff.unbeaten())
        .containsExactly("fast", "perhaps faster", "small", "a shade smaller");
    assertThat(tradeoff.points())
        .extracting(Tradeoff.Point::beatenBy)
        .filteredOn(Objects::nonNull)
        .containsExactly("fast", "small");
  }

  @Test
  void noiseDoesNotPutAContenderOnTheFront() {
    Runs runs =
        Runs.ofCommands()
            .also(BYTES, 100)
            .contender("smallest", 4, 9, 6)
            .also(BYTES, 200)
            .contender("perhaps faster", 7, 3, 5)
            .also(BYTES, 300)
            .contender("surely faster", 0.004, 0.005, 0.005);
    Listing listing =
        TradeoffListing.of(
                runs.result(),
                new Display(
                    null,
                    Display.Sort.AUTO,
                    false,
                    false,
                    false,
                    List.of("bytes", "wall_time"),
                    null,
                    Display.Command.NONE))
            .orElseThrow();
    assertThat(listing.table().columns().get(3).texts())
        .containsExactly("★ unbeaten", "too noisy", "★ unbeaten");
    assertThat(listing.sentences().get(1))
        .startsWith("Too noisy to tell whether these are beaten: perhaps faster.");
  }

  @Test
  void moreOfAMetricMayBeBetter() {
    Metric rate = new Metric("rate", "1/s", Metric.Better.HIGHER, false);
    Runs runs =
        Runs.of(rate).also(BYTES, 1).contender("a", 9, 9, 9).also(BYTES, 2).contender("b", 1, 1, 1);
    assertThat(Tradeoff.of(runs.result(), List.of("rate", "bytes")).orElseThrow().unbeaten())
        .containsExactly("a");
  }
}
