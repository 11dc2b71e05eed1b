package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("alone")
class GateIT extends Cli {
  private static final String FAULTS = ROOT + "/src/test/resources/faults/";
  private static final String SCRIPTED =
      "--primary t --metric t:s:lower -n main -n HEAD '"
          + FAULTS
          + "scripted.sh a' '"
          + FAULTS
          + "scripted.sh b' ";

  @Test
  void aRegressionThatSettlesEarlyStillTripsAndLeadsEveryReport() throws Exception {
    JsonNode gate =
        bakeoff(SCRIPTED + "--fail-if-worse 5% --summary - --export-markdown m --export-html h")
            .expect(3)
            .json()
            .get("gate");
    assertThat(gate.get("limit").asDouble()).isEqualTo(0.05);
    assertThat(gate.get("outcome").asText()).isEqualTo("tripped");
    assertThat(gate.get("reason").asText()).startsWith("HEAD is 10% slower than main");
    assertThat(read("m")).startsWith("Gate tripped: HEAD is 10% slower than main");
    assertThat(read("h"))
        .containsSubsequence("<h1>", "Gate tripped: HEAD is 10% slower", "<section");
  }

  @Test
  void aGateAddedOnResumingReopensASettledCase() throws Exception {
    JsonNode ungated = bakeoff(SCRIPTED + "--out j --summary -").expect(0).json();
    assertThat(ungated.get("gate").isNull()).isTrue();
    assertThat(ungated.at("/cases/0/rounds").asInt()).isEqualTo(33);
    // It is 2% to 18% worse. A report has no more rounds to wait for, so the estimate decides.
    bakeoff("report j --fail-if-worse 5%").expect(3);
    bakeoff("report j --fail-if-worse 12%").expect(0);
    bakeoff("report j --fail-if-worse 12% --fail-if-undecided").expect(4);
    Result resumed = bakeoff(SCRIPTED + "--out j --resume --fail-if-worse 5% --summary -");
    assertThat(resumed.expect(3).first().get("rounds").asInt()).isGreaterThan(33);
  }

  /** The second is as quick as the first, and makes a fifth more calls. */
  private static final String TWO_METRICS =
      "--primary t --metric t:s:lower --metric calls::lower --extract '(?<t>\\d+) (?<calls>\\d+)'"
          + " 'echo 1 100' 'echo 1 120' ";

  private static List<String> limits(Result result) throws Exception {
    List<String> limits = new ArrayList<>();
    for (JsonNode limit : result.json().at("/gate/limits")) {
      limits.add(
          limit.get("metric").asText()
              + " "
              + limit.get("limit")
              + " "
              + limit.get("outcome").asText());
    }
    return limits;
  }

  @Test
  void severalLimitsAreListedAndOutliveResumingUntilOthersReplaceThem() throws Exception {
    Result first =
        bakeoff(
                TWO_METRICS
                    + "-r 3 --fail-if-worse calls=12.5% --fail-if-worse 5% --out j --summary -")
            .expect(3);
    assertThat(limits(first)).containsExactly("calls 0.125 tripped", "t 0.05 passed");
    assertThat(first.json().at("/gate/limit").asDouble()).isEqualTo(0.05);
    assertThat(first.json().at("/gate/reason").asText()).contains("in calls", "limit is 12.5%");
    assertThat(limits(bakeoff("--resume j -r 4 --summary -").expect(3))).isEqualTo(limits(first));
    assertThat(limits(bakeoff("report j --summary -").expect(0))).isEqualTo(limits(first));
    String looser = "--fail-if-worse calls=30% --summary - --export-html h";
    assertThat(limits(bakeoff("report j " + looser).expect(0))).containsExactly("calls 0.3 passed");
    assertThat(read("h")).contains("calls&#61;30%").doesNotContain("calls&#61;12.5%");
  }

  @Test
  void pooledShardsAreHeldToEveryLimitThatAnyRanUnder() throws Exception {
    bakeoff(TWO_METRICS + "-r 4 --shard 1/2 --out 1 --fail-if-worse calls=10%").expect(3);
    bakeoff(TWO_METRICS + "-r 4 --shard 2/2 --out 2 --fail-if-worse calls=50% --fail-if-worse 5%")
        .expect(0);
    assertThat(limits(bakeoff("report 1 2 --summary -").expect(3)))
        .containsExactly("calls 0.1 tripped", "t 0.05 passed");
  }

  @Test
  void aLimitThatCouldNotBeCheckedIsAnErrorUnlessAnotherTrips() throws Exception {
    String typo = "-r 3 --metric cals::lower --fail-if-worse cals=5% --fail-if-worse ";
    assertThat(bakeoff(TWO_METRICS + typo + "5%").expect(2).err())
        .contains("no case has cals", "calls");
    assertThat(bakeoff(TWO_METRICS + typo + "calls=5%").expect(3).text())
        .contains("not checked in cals");
    bakeoff("-r 3 --out j --extract '(?<n>.+)' 'echo 1' 'echo 2'").expect(0);
    bakeoff("report j --fail-if-worse n=5%").expectRefusal("whether lower or higher n is better");
    bakeoff("report j --fail-if-worse n=5% --metric n::lower").expect(3);
    bakeoff("report j --fail-if-worse n=100% --metric n::higher").expectRefusal("could never trip");
  }

  @Test
  void aSureRegressionTripsWhenTheRoundsEndWithTheLimitInItsInterval() throws Exception {
    assertThat(bakeoff(SCRIPTED + "-r 12 --fail-if-worse 5%").expect(3).text())
        .contains("Gate tripped: HEAD is 10% slower than main", "the estimate decides");
  }

  @Test
  void aSlowTailNeverPassesAndLosersTailsDoNotMatter() throws Exception {
    Result tail =
        bakeoff("report --metric t:ms --fail-if-worse 5% --summary -", FAULTS + "slow-tail.csv")
            .expect(0);
    assertThat(tail.json().at("/gate/outcome").asText()).isEqualTo("undecided");
    assertThat(
            bakeoff("report --metric t:ms --summary -", FAULTS + "losers-tail.csv")
                .first()
                .get("winner")
                .asText())
        .isEqualTo("c");
  }

  @Test
  void aMistypedTradeoffDoesNotHideATrippedGate() throws Exception {
    assertThat(
            bakeoff(
                    "-r 3 --tradeoff n,typo --metric n::lower --metric typo::lower --extract"
                        + " '(?<n>.+)' --primary n --fail-if-worse 5% 'echo 1' 'echo 2'")
                .expect(3)
                .err())
        .contains("no metric typo");
  }

  @Test
  void aGateWithNothingToCompareIsAnError() throws Exception {
    bakeoff("--fail-if-worse 5% true").expectRefusal("nothing to compare");
    bakeoff("--fail-if-undecided true true").expectRefusal("needs --fail-if-worse");
    bakeoff("-r 3 --out j true").expect(0);
    bakeoff("report j --fail-if-worse 5%").expectRefusal("could compare nothing");
    bakeoff("-r 3 --fail-if-worse 5% --fail-if-undecided false true").expect(1);
  }

  @Test
  void anExportThatCannotBeWrittenLeavesTheOldFile() throws Exception {
    bakeoff("-r 3 --out j true").expect(0);
    write("page.html", "old");
    // A limit on the size of files stands in for a full disk.
    assertThat(
            shell(
                    "trap '' XFSZ; ulimit -f 400; "
                        + BAKEOFF
                        + " report j --export-html page.html --summary s")
                .expect(2)
                .err())
        .contains("cannot write page.html");
    assertThat(read("page.html")).isEqualTo("old");
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("j", "page.html", "s");
  }

  @Test
  void anExportFollowsALinkAndKeepsPermissions() throws Exception {
    shell("touch real && chmod 600 real && ln -s real link").expect(0);
    bakeoff("-r 1 --summary link true").expect(0);
    assertThat(shell("test -L link && stat -c %a real").out()).isEqualTo("600\n");
    assertThat(read("real")).contains("wall_time");
  }

  @Test
  void aContenderThatPutsItsWorkOffDoesNotPass() throws Exception {
    assertThat(
            bakeoff("-r 4 --fail-if-worse 5% --fail-if-undecided", "sleep 0.2; :", "sleep 2 &")
                .expect(1)
                .text())
        .contains("--accept left_processes")
        .doesNotContain("Gate passed");
  }

  @Test
  void aLimitThatCanNeverBeReachedIsRefused() throws Exception {
    bakeoff(
            "-r 3 --extract '(?<n>\\d+)' --metric n:1:higher --primary n --fail-if-worse 100%",
            "echo 1000", "echo 100")
        .expectRefusal("could never trip");
  }
}
