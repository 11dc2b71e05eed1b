package dev.bakeoff.shard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import org.junit.jupiter.api.Test;

class ShardsIT extends Cli {
  /** The commands print their own exact cost, so that no verdict depends on the machine. */
  private static final String COST =
      " --extract '(?<cost>\\d+)' --metric cost:1:lower --primary cost -n old -n new ";

  @Test
  void casesAreDealtOutAndPooledInTheirOrder() throws Exception {
    String study = COST + "-r 3 -L n 1,2,3 'echo {n}00' 'echo {n}01'";
    bakeoff("--shard 1/2 --out a" + study).expect(0);
    bakeoff("--shard 2/2 --out b" + study).expect(0);
    JsonNode pooled =
        bakeoff(
                "report b a --out all --fail-if-worse 5% --summary - --export-html h --export-csv"
                    + " c")
            .expect(0)
            .json();
    assertThat(pooled.get("cases").findValuesAsText("n")).containsExactly("1", "2", "3");
    assertThat(pooled.at("/gate/outcome").asText()).isEqualTo("passed");
    bakeoff("publish all --site site").expect(0);
    bakeoff("publish a --site site").expectRefusal("shard");
    bakeoff("publish c --site site").expectRefusal("not a Bakeoff journal");
    bakeoff("report a a").expectRefusal("twice");
    write("damaged", read("a").replace("\"index\":1", "\"index\":9"));
    bakeoff("report damaged").expectRefusal("there is no shard 9/2");

    JsonNode part =
        bakeoff("report a --fail-if-worse 5% --fail-if-undecided --summary -").expect(4).first();
    assertThat(caveats(part)).contains("missing_shards");
    bakeoff("--shard 2/2 --out other" + study.replace("01", "02")).expect(0);
    bakeoff("report a other").expectRefusal("not a shard of the same study");
  }

  @Test
  void pooledRoundsShowEachMachineAndNameNoWinnerIfThoseDiffer() throws Exception {
    String study = " --shard-by rounds -r 9" + COST + "'echo 100' 'echo $COST'";
    environment.put("COST", "90");
    bakeoff("--shard 1/2 --out a" + study).expect(0);
    environment.put("COST", "150");
    bakeoff("--shard 2/2 --out b" + study).expect(0);
    JsonNode pooled = bakeoff("report a b --summary -").expect(0).first();
    assertThat(pooled.get("rounds").asInt()).isEqualTo(9);
    assertThat(pooled.get("machines").findValues("ratio"))
        .extracting(ratio -> Math.round(ratio.asDouble() * 100))
        .containsExactly(90L, 150L);
    assertThat(caveats(pooled)).contains("machines_disagree");
    assertThat(pooled.get("winner").isNull()).isTrue();
    assertThat(bakeoff("report a b --fail-if-worse 10%").expect(0).text())
        .contains("machines_disagree also keeps the gate from passing")
        .doesNotContain("settle");
    bakeoff("--shard 1/2 --shard-by rounds true").expectRefusal("-r");
  }

  @Test
  void aGateDoesNotPassOnTheAverageWhenOneMachineIsPastItsLimit() throws Exception {
    for (int shard = 1; shard <= 2; shard++) {
      environment.put("COST", shard == 1 ? "99" : "112");
      bakeoff(
              "--shard "
                  + shard
                  + "/2 --out "
                  + shard
                  + ".jsonl --shard-by rounds -r 40"
                  + COST
                  + "'echo 100' 'echo $COST'")
          .expect(0);
    }
    assertThat(
            bakeoff("report 1.jsonl 2.jsonl --fail-if-worse 10% --fail-if-undecided")
                .expect(4)
                .text())
        .contains("only their average", "machines_disagree puts that in doubt");
  }

  @Test
  void pooledShardsKeepTheirStudysGateUnlessReportHasItsOwn() throws Exception {
    String study =
        " --shard-by rounds -r 4 --fail-if-worse 5% --fail-if-undecided"
            + COST
            + "'echo 100' 'echo 110'";
    bakeoff("--shard 1/2 --out a" + study).expect(0);
    bakeoff("--shard 2/2 --out b" + study).expect(0);
    assertThat(bakeoff("report a b").expect(3).text()).contains("the limit is 5%");
    bakeoff("report a b --fail-if-worse 20%").expect(0);
    bakeoff("report a").expect(4);
    bakeoff("report a --fail-if-undecided=false").expect(0);
  }

  @Test
  void oneRoundOnEachMachineSaysThatTheyWereNotCompared() throws Exception {
    for (int shard = 1; shard <= 3; shard++) {
      bakeoff("--shard %d/3 --out %<d.jsonl --shard-by rounds -r 3 true true".formatted(shard))
          .expect(0);
    }
    assertThat(bakeoff("report 1.jsonl 2.jsonl 3.jsonl").expect(0).text())
        .contains("one round on each");
  }

  @Test
  void shardsWithOtherUncommittedChangesAreRefused() throws Exception {
    Programs.require("git");
    shell(
            "git init -q && touch data && git add data && git -c user.name=test -c"
                + " user.email=test@example.com commit -qm data")
        .expect(0);
    for (int shard = 1; shard <= 2; shard++) {
      write("data", "edit " + shard);
      bakeoff("--shard " + shard + "/2 --out " + shard + ".jsonl --shard-by rounds -r 2 true")
          .expect(0);
    }
    bakeoff("report 1.jsonl 2.jsonl").expectRefusal("uncommitted changes");
  }

  @Test
  void outputMustBeTheSameOnEveryShardAndAShardMayHaveNothingToDo() throws Exception {
    for (int shard = 1; shard <= 3; shard++) {
      // A longer inherited value would be masked, and shards then compare only the rest.
      environment.put("ANSWER", "no " + shard);
      bakeoff(
              "--shard "
                  + shard
                  + "/3 --out "
                  + shard
                  + ".jsonl --shard-by rounds -r 2 --same-output 'printenv ANSWER' 'echo $ANSWER'")
          .expect(0);
    }
    JsonNode pooled = bakeoff("report 1.jsonl 2.jsonl 3.jsonl --summary -").expect(1).first();
    assertThat(each(pooled, "reason")).allMatch(reason -> reason.contains("on shard 2 differs"));
    assertThat(caveats(pooled)).doesNotContain("missing_shards");
    write("2.jsonl", read("2.jsonl").replace("\"outputs\":{\"", "\"outputs\":{\"other"));
    assertThat(bakeoff("report 1.jsonl 2.jsonl 3.jsonl").text()).contains("partly_compared");
    write("2.jsonl", read("2.jsonl").replaceFirst(",\"outputs\":\\{.*?}", ""));
    assertThat(bakeoff("report 1.jsonl 2.jsonl 3.jsonl").text())
        .contains("Shard 2 did not record its output");
  }
}
