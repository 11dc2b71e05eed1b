package dev.bakeoff.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.CaseResult;
import dev.bakeoff.api.Study;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commands report scripted figures, so the machine's speed plays no part. */
class DroppingIT extends Cli {
  private static final String STUDY =
      "--primary t --metric t:s:lower --margin 0.01% -L n 30,10,11,20,40 -n n{n} 'sh t.sh {n}' ";

  @BeforeEach
  void writeScript() throws Exception {
    // In turn, 10 and 11 are each a little ahead of the other.
    write(
        "t.sh",
        """
        level=$1
        if [ $1 = 11 ]; then level=10; fi
        echo "{\\"t\\": $level.0$(( (HYPERFINE_ITERATION + $1) % 2 ))}" >> "$BAKEOFF_METRICS"
        """);
  }

  @Test
  void theDroppedKeepTheirFiguresInEveryReportAndComeBackForAFixedCount() throws Exception {
    JsonNode run = bakeoff(STUDY + "--max-runs 14 --budget 1h --out j --summary -").first();
    assertThat(each(run, "dropped_after")).containsExactly("10", "null", "null", "10", "10");
    assertThat(each(run, "trials")).containsExactly("10", "14", "14", "10", "10");
    assertThat(run.at("/contenders/4/metrics/t/mean").asDouble()).isBetween(40.0, 40.01);
    assertThat(run.get("in_the_running")).map(JsonNode::asText).containsOnly("n10", "n11");
    assertThat(bakeoff("report j --summary -").first()).isEqualTo(run);
    assertThat(bakeoff("report j --export-markdown m").expect(0).text())
        .contains("Still in the running: n1", "3 contenders were dropped after 10 rounds");
    assertThat(read("m")).contains("worse, dropped");

    JsonNode extended = bakeoff("--resume j --max-runs 16 --summary -").first();
    assertThat(each(extended, "trials")).containsExactly("10", "16", "16", "10", "10");
    JsonNode fixed = bakeoff("--resume j -r 18 --summary -").first();
    assertThat(each(fixed, "dropped_after")).containsOnly("null");
    assertThat(each(fixed, "trials")).containsExactly("12", "18", "18", "12", "12");
    assertThat(bakeoff("report j --summary -").first()).isEqualTo(fixed);
  }

  @Test
  void minRunsAndATradeoffKeepEveryoneIn() throws Exception {
    assertThat(each(bakeoff(STUDY + "--min-runs 12 --max-runs 14 --summary -").first(), "trials"))
        .containsExactly("12", "14", "14", "12", "12");
    JsonNode tradeoff = bakeoff(STUDY + "--max-runs 12 --tradeoff t,peak_rss --summary -").first();
    assertThat(each(tradeoff, "trials")).containsOnly("12");
  }

  @Test
  void theJavaApiTellsWhoWasDropped() throws Exception {
    CaseResult result =
        Study.commands()
            .directory(dir)
            .contender("n", "sh t.sh {n}")
            .parameter("n", 10, 11, 20, 30, 40)
            .option("primary", "t")
            .option("metric", "t:s:lower")
            .option("max-runs", 12)
            .run()
            .onlyCase();
    assertThat(result.contenders().get(0).droppedAfter()).isEmpty();
    assertThat(result.contenders().get(4).droppedAfter()).hasValue(10);
    assertThat(result.inTheRunning()).hasSize(2);
  }

  @Test
  void shardsOfCasesKeepTheirDropsWhenPooled() throws Exception {
    write(
        "s.yaml",
        """
        parameters: {size: [1, 2]}
        run: {primary: t, metric: "t:s:lower", margin: 0.01%, max-runs: 12}
        contenders:
          a: "sh t.sh 30 {size}"
          b: "sh t.sh 10 {size}"
          c: "sh t.sh 11 {size}"
          d: "sh t.sh 20 {size}"
          e: "sh t.sh 40 {size}"
        """);
    bakeoff("study s.yaml --shard 1/2 --out one").expect(0);
    bakeoff("study s.yaml --shard 2/2 --out two").expect(0);
    assertThat(bakeoff("report one two --summary -").json().get("cases"))
        .hasSize(2)
        .allSatisfy(
            pooled ->
                assertThat(each(pooled, "dropped_after"))
                    .containsExactly("10", "null", "null", "10", "10"));
  }
}
