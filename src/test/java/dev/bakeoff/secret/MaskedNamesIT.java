package dev.bakeoff.secret;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;

/** Contenders and cases that differ only in a secret stay apart. */
class MaskedNamesIT extends Cli {
  private JsonNode summary() throws Exception {
    return JSON.readTree(read("s.json"));
  }

  @Test
  void aResumedRunGivesEachNamesakeItsOwnTrials() throws Exception {
    String flags = " --out j --summary s.json --extract (?<n>[0-9]+) --metric n:1:lower";
    String[] commands = {"TOKEN=abc11 printenv TOKEN", "TOKEN=abc22 printenv TOKEN"};
    bakeoff("-r 1" + flags, commands).expect(0);
    bakeoff("-r 3 --resume" + flags, commands).expect(0);
    JsonNode contenders = summary().at("/cases/0/contenders");
    assertThat(contenders.findValuesAsText("name"))
        .containsExactly("TOKEN=*** printenv TOKEN", "TOKEN=*** printenv TOKEN #2");
    assertThat(contenders.findValuesAsText("trials")).containsExactly("3", "3");
    assertThat(contenders.at("/0/metrics/n/max").asDouble()).isEqualTo(11);
    assertThat(contenders.at("/1/metrics/n/min").asDouble()).isEqualTo(22);
    assertThat(read("j")).doesNotContain("abc11", "abc22");
  }

  @Test
  void pooledCasesAreComparedWithTheirOwnEarlierResults() throws Exception {
    String flags =
        "-r 2 -L token abc11,abc22 --extract (?<n>[0-9]+) --metric n:1:lower --primary n --out ";
    String[] commands = {"echo 1", "echo {token}"};
    bakeoff(flags + "whole", commands).expect(0);
    bakeoff(flags + "one --shard 1/2", commands).expect(0);
    bakeoff(flags + "two --shard 2/2", commands).expect(0);
    bakeoff("report one two --out pooled").expect(0);
    bakeoff("report pooled --against whole --summary s.json").expect(0);
    JsonNode changes = summary().at("/against/changes");
    assertThat(changes.findValuesAsText("token")).containsExactly("***", "*** #2");
    assertThat(changes.findValues("before"))
        .extracting(ratio -> Math.round(ratio.asDouble()))
        .containsExactly(11L, 22L);
  }
}
