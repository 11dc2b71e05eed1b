package dev.bakeoff.runner;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which cases are explained, and that the verdict stands. A longer sleep needs no sampler. */
class ExplainingIT extends Cli {
  private static final String QUICK = "--order rounds -r 6 --summary - ";
  private static final String EXPLAIN = QUICK + "--explain-time 2s ";

  private static List<Integer> explained(JsonNode summary) {
    List<Integer> counts = new ArrayList<>();
    summary.get("cases").forEach(each -> counts.add(each.get("explanations").size()));
    return counts;
  }

  private static String firstName(JsonNode itsCase) {
    return itsCase.at("/explanations/0/functions/0/name").asText();
  }

  @Test
  void theCasesThatDifferMostAreExplainedFromTheJournalAlone() throws Exception {
    JsonNode summary =
        bakeoff(
                EXPLAIN + "--explain-cases 1 --out run.jsonl -L t 0.02,0.15,0.03",
                "sleep 0.02",
                "sleep {t}")
            .expect(0)
            .json();
    assertThat(explained(summary)).containsExactly(0, 1, 0);
    assertThat(firstName(summary.at("/cases/1"))).isEqualTo("(waiting)");
    assertThat(bakeoff("report run.jsonl --summary -").json().get("cases"))
        .isEqualTo(summary.get("cases"));
  }

  @Test
  void aFinishedRunIsExplainedLaterWithItsVerdictUnchanged() throws Exception {
    JsonNode before =
        bakeoff(QUICK + "--out run.jsonl", "sleep 0.02", "sleep 0.1", "false").expect(1).first();
    JsonNode after =
        bakeoff(EXPLAIN + "--out run.jsonl --resume", "sleep 0.02", "sleep 0.1", "false")
            .expect(1)
            .first();
    assertThat(before.get("explanations")).isEmpty();
    assertThat(after.get("explanations")).hasSize(1);
    assertThat(after.get("comparisons")).isEqualTo(before.get("comparisons"));
    assertThat(firstName(after)).isEqualTo("(waiting)");
  }

  @Test
  void onlyACaseThatTripsTheGateIsExplainedIfSoAsked() throws Exception {
    JsonNode summary =
        bakeoff(
                EXPLAIN + "--explain-if-tripped --fail-if-worse 20% -L t 0.01,0.15",
                "sleep 0.05",
                "sleep {t}")
            .expect(3)
            .json();
    assertThat(explained(summary)).containsExactly(0, 1);
  }

  @Test
  void shardsPoolTheirSamples() throws Exception {
    for (int shard = 1; shard <= 2; shard++) {
      bakeoff(
              EXPLAIN
                  + "--seed 1 --shard-by rounds --shard "
                  + shard
                  + "/2 --out "
                  + shard
                  + ".jsonl",
              "sleep 0.02",
              "sleep 0.1")
          .expect(0);
    }
    assertThat(firstName(bakeoff("report 1.jsonl 2.jsonl --summary -").expect(0).first()))
        .isEqualTo("(waiting)");
  }

  @Test
  void aFailureWhileSamplingLeavesTheVerdictAndTheExitCode() throws Exception {
    Result result =
        bakeoff(
                "--order rounds -r 6 --explain",
                "sleep 0.02",
                "sleep 0.1; test $HYPERFINE_ITERATION -lt 6")
            .expect(0);
    assertThat(result.text()).contains("slower than sleep 0.02", "exit code 1");
  }
}
