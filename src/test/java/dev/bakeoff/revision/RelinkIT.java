package dev.bakeoff.revision;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import java.util.List;
import org.junit.jupiter.api.Test;

class RelinkIT extends Project {
  private static final String LOGGED = "--relink 'echo $BAKEOFF_LAYOUT >>log' ";

  @Test
  void eachRoundOfRevisionsRunsProgramsThatLldHasShuffledAlike() throws Exception {
    Programs.require("cc");
    Programs.require("ld.lld");
    write(
        "prog.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        #define F(n) int f##n(int x) { return x * n; }
        F(1) F(2) F(3) F(4) F(5) F(6) F(7) F(8) F(9) F(10) F(11) F(12)
        #define AT(n) ((char *) f##n - (char *) main)
        int main(void) {
          fprintf(fopen(getenv("LOG"), "a"), "ran %td %td %td %td\\n", AT(1), AT(2), AT(3), AT(4));
          puts("cost=1");
        }
        """);
    project("cp ../prog.c .", "");
    environment.put("LOG", dir.resolve("log").toString());
    expectOwnCode(
        "B ./prog --git-rev main,HEAD -r 3 --seed 1 --summary - --setup 'cc -ffunction-sections -c"
            + " prog.c' --relink 'echo link $BAKEOFF_LAYOUT >>\"$LOG\"; cc -fuse-ld=lld"
            + " \"-Wl,--shuffle-sections=.text*=$BAKEOFF_LAYOUT\" prog.o -o prog'"
            + COST);

    List<String> log = lines("log");
    assertThat(log).hasSize(12);
    for (int start = 0; start < log.size(); start += 4) {
      assertThat(log.get(start)).matches("link \\d+").isEqualTo(log.get(start + 1));
      assertThat(log.get(start + 2)).startsWith("ran").isEqualTo(log.get(start + 3));
    }
    assertThat(log.stream().distinct()).hasSize(6);
  }

  @Test
  void noLinkRunsBesideASlicedTrial() throws Exception {
    project("script run 'echo cost=1'", "");
    environment.put("LOG", dir.resolve("log").toString());
    String study =
        "B ./run --git-rev main,HEAD --order slices --out ../j --relink 'echo link >>\"$LOG\"'"
            + " --prepare 'echo trial >>\"$LOG\"'";
    run(study + " -r 1").expect(0);
    // A resumed run goes on in slices if it began so, whatever its pilots would say.
    StringBuilder journal = new StringBuilder(lines("j").get(0) + "\n");
    for (String line : lines("j")) {
      JsonNode entry = JSON.readTree(line);
      if (entry.get("type").asText().equals("trial")) {
        entry.withObjectProperty("details").put("slices", "1");
        journal.append(entry).append('\n');
      }
    }
    write("j", journal.toString());
    write("log", "");

    run(study + " --resume -r 3").expect(0);
    assertThat(String.join(" ", lines("log")))
        .isEqualTo("link link trial trial link link trial trial");
  }

  @Test
  void shardsAndResumedRunsTakeTheLayoutsOfOneWholeRun() throws Exception {
    String study = LOGGED + "--seed 7 true true ";
    bakeoff(study + "-r 4").expect(0);
    List<String> whole = lines("log");
    assertThat(whole).hasSize(4).doesNotHaveDuplicates();

    write("log", "");
    bakeoff(study + "-r 2 --out j").expect(0);
    bakeoff("--resume j -r 4").expect(0);
    assertThat(lines("log")).isEqualTo(whole);

    write("log", "");
    bakeoff(study + "-r 4 --shard-by rounds --shard 1/2 --out one").expect(0);
    bakeoff(study + "-r 4 --shard-by rounds --shard 2/2 --out two").expect(0);
    assertThat(lines("log")).containsExactlyInAnyOrderElementsOf(whole);
  }

  @Test
  void differentLinksOfOneFileEachGetTheirOwnAndAFailedOneIsNamed() throws Exception {
    write(
        "study.yaml",
        """
        runs: 3
        run: {setup: echo >>setups, command: cat prog}
        contenders:
          one: {relink: echo cost=1 >prog}
          two: {relink: echo cost=2 >prog}
          bad: {relink: echo no linker >&2; exit 3}
        """);
    JsonNode result = bakeoff("study study.yaml --summary -" + COST).expect(1).first();
    assertThat(List.of(mean(result, 0, "cost"), mean(result, 1, "cost"))).containsExactly(1.0, 2.0);
    assertThat(result.at("/contenders/2/reason").asText()).contains("--relink failed", "no linker");
    assertThat(lines("setups")).hasSize(1);
  }
}
