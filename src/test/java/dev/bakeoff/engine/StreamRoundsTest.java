package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Streams;
import dev.bakeoff.testing.Streams.Server;
import java.util.List;
import org.junit.jupiter.api.Test;

class StreamRoundsTest {
  private static final StoppingRule RULE = new StoppingRule(6, Integer.MAX_VALUE, 6, 60, 0.02);
  private static final Server OLD = new Server("old", 20, 200);

  private static boolean isSettled(StoppingRule rule, Run run) {
    CaseRecord record = run.cases().get(0);
    return rule.isSettled(record.header(), record.trials(), run.study());
  }

  private static List<Integer> dropped(Run run) {
    CaseRecord record = run.cases().get(0);
    CaseTotals totals = new CaseTotals(record);
    new Dropping(RULE, record.header(), run.study(), totals).review();
    return totals.dropped();
  }

  @Test
  void theRoundsGoOnUntilTheFirstEventIsSettledToo() {
    Run noisy = Streams.of(OLD, new Server("new", 20, 100, 0.1));
    assertThat(isSettled(RULE, noisy)).isFalse();
    assertThat(isSettled(RULE.gated(Gates.FIVE_PERCENT), noisy)).isFalse();
    assertThat(isSettled(RULE, Streams.choosing("throughput", noisy))).isTrue();
  }

  @Test
  void aDisagreementIsAnAnswerAndSoIsARivalThatDoesNotStream() {
    assertThat(isSettled(RULE, Streams.of(OLD, new Server("new", 140, 160)))).isTrue();
    assertThat(isSettled(RULE, Streams.of(OLD, new Server("whole", Double.NaN, 160)))).isTrue();
  }

  @Test
  void nobodyIsDroppedForItsEndAlone() {
    Run run =
        Streams.of(
            OLD,
            new Server("b", 20, 210),
            new Server("c", 20, 400),
            new Server("d", 20, 500),
            new Server("eager", 2, 900));
    assertThat(dropped(run)).isEmpty();
    assertThat(dropped(Streams.choosing("throughput", run))).contains(4);
  }
}
