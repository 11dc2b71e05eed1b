package dev.bakeoff.stats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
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
    bakeoff("report j --fail-if-worse 5%").expect(0);
    bakeoff("report j --fail-if-worse 5% --fail-if-undecided").expect(4);
    bakeoff(SCRIPTED + "--out j --resume --fail-if-worse 5% --fail-if-undecided").expect(3);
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
