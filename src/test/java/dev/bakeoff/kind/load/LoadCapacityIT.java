package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.Trial;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.ScriptedServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("alone")
class LoadCapacityIT extends Cli {
  /**
   * It answers one request at a time, by the clock, so a busy machine hardly changes its capacity.
   */
  private static ScriptedServer servingPerSecond(int capacity) throws IOException {
    AtomicLong free = new AtomicLong(System.nanoTime());
    return new ScriptedServer(
        call -> {
          long done =
              free.updateAndGet(
                  earlier -> Math.max(earlier, System.nanoTime()) + 1_000_000_000 / capacity);
          TimeUnit.NANOSECONDS.sleep(done - System.nanoTime());
          call.reply(ScriptedServer.OK);
        });
  }

  @Test
  void theHighestRateIsTheServersCapacityEvenUnderALooseLimit() throws Exception {
    try (ScriptedServer server = servingPerSecond(200)) {
      JsonNode result =
          bakeoff(
                  "load -r 2 --find-max-rate --slo latency_p99<2s --summary - --export-html r.html "
                      + server.url())
              .expect(0)
              .first();
      assertThat(result.get("primary").asText()).isEqualTo("max_rate");
      assertThat(result.at("/contenders/0/metrics/max_rate/max").asDouble())
          .isBetween(180.0, 220.0);
      assertThat(result.at("/contenders/0/rates").findValuesAsText("held"))
          .contains("true", "false");
      assertThat(caveats(result)).doesNotContain("generator_bound");
      assertThat(read("r.html")).contains("at each rate tried");
    }
  }

  @Test
  void rivalsStepAwayFromTheirLastResultsByUnlikeShares() throws Exception {
    try (ScriptedServer server = servingPerSecond(200)) {
      bakeoff(
              "load -r 2 -z 200ms --warmup-time 0 --seed 2 --find-max-rate --out run.jsonl",
              server.url() + "a",
              server.url() + "b")
          .expect(0);
    }
    List<Trial> trials = JournalReader.read(dir.resolve("run.jsonl")).cases().get(0).trials();
    assertThat(firstStep(trials, 0)).isNotCloseTo(firstStep(trials, 1), within(1e-4));
  }

  /** The first rate of round 2, as a share of what round 1 found. */
  private static double firstStep(List<Trial> trials, int contender) {
    List<List<RateTry>> rounds =
        trials.stream()
            .filter(trial -> trial.contender() == contender)
            .map(trial -> trial.outcome().all(Fact.RATE_TRIES))
            .toList();
    return rounds.get(1).get(0).rate()
        / rounds.get(0).stream()
            .filter(RateTry::held)
            .mapToDouble(RateTry::rate)
            .max()
            .orElseThrow();
  }

  @Test
  void tooFewConnectionsAreNamedAsTheLimit() throws Exception {
    try (ScriptedServer server =
        new ScriptedServer(
            call -> {
              Thread.sleep(20);
              call.reply(ScriptedServer.OK);
            })) {
      JsonNode result =
          bakeoff("load -r 1 -c 2 -z 400ms --find-max-rate --summary - " + server.url())
              .expect(0)
              .first();
      assertThat(result.get("caveats").toString())
          .contains("generator_bound", "Raise --connections");
    }
  }

  @Test
  void aLimitAloneFailsAContenderAndInASearchLeavesItNoRate() throws Exception {
    try (ScriptedServer server = servingPerSecond(50)) {
      String flags =
          "load -r 1 -c 1 -z 200ms --warmup-time 0 --summary - " + server.url() + " --slo ";
      bakeoff(flags + "latency_p50<5s,error_rate<0.1%").expect(0);
      assertThat(each(bakeoff(flags + "latency_p50<5ms").expect(1).first(), "reason").get(0))
          .startsWith("it broke latency_p50<5ms, with");
      assertThat(
              each(bakeoff(flags + "latency_p50<5ms --find-max-rate").expect(1).first(), "reason")
                  .get(0))
          .startsWith("no rate held");
    }
  }
}
