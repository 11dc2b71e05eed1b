package dev.bakeoff.bisect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * What a bisection builds, for each kind. Of the commits c0 to c8, c4 is the first to be raced
 * between the ends, and c6 makes a step so large that a busy machine cannot hide it.
 */
class BisectBuildsIT extends Cli {
  private static final String BISECT = "bisect c0..c8 ";
  private static final String COST =
      " --extract '(?<cost>\\d+)' --metric cost::lower --primary cost -r 3 --summary - ";

  @BeforeEach
  void setEnvironment() throws Exception {
    nameGitsAuthor();
    environment.put("NOTES", state.toString());
    environment.put("TMPDIR", Files.createDirectory(state.resolve("tmp")).toString());
  }

  /**
   * Makes each commit with a script, in which $i is its number and $cost is 1, or 20 from c6 on.
   */
  private void commits(String script) throws Exception {
    shell(
            "set -e; git init -q; for i in $(seq 0 8); do cost=$((i < 6 ? 1 : 20)); echo c$i >name;"
                + " "
                + script
                + "\ngit add -A; git commit -qm \"Do $i\"; git tag c$i; done")
        .expect(0);
  }

  private List<String> noted(String file) throws Exception {
    return Files.readAllLines(state.resolve(file));
  }

  private void expectCulprit(Result result) throws Exception {
    JsonNode culprits = result.expect(0).json().at("/bisection/culprits");
    String step = shell("git rev-parse c6").out().strip();
    assertThat(culprits.findValuesAsText("first")).as(result.text()).containsExactly(step);
    assertThat(culprits.findValuesAsText("last")).containsExactly(step);
    assertThat(result.text() + Files.readString(state.resolve("run.jsonl")))
        .doesNotContain("changes_unread", "checkout_unused");
    assertThat(state.resolve("tmp")).isEmptyDirectory();
  }

  private Result bisect(String flags) throws Exception {
    return bakeoff(BISECT + flags + " --out " + state.resolve("run.jsonl"));
  }

  @Test
  void eachCommitIsSetUpOnceAndOneThatFailsCostsNoTrial() throws Exception {
    commits("echo \"echo $cost\" >source; [ $i != 4 ] || rm source");
    expectCulprit(
        bisect(
            "-L n 1,2 --setup 'cat name >>$NOTES/built; cp source prog'"
                + " --cleanup 'cat name >>$NOTES/cleaned'"
                + COST
                + "'cat name >>$NOTES/ran; sh prog {n}'"));
    assertThat(noted("built")).doesNotHaveDuplicates().contains("c0", "c4", "c5", "c6", "c8");
    assertThat(noted("cleaned")).containsExactlyInAnyOrderElementsOf(noted("built"));
    assertThat(noted("ran")).doesNotContain("c4");
  }

  @Test
  void aCommitWhoseInputIsMissingIsSteppedAround() throws Exception {
    commits("echo $cost >input; [ $i != 4 ] || rm input");
    expectCulprit(bisect("--input input" + COST + "cat"));
  }

  @Test
  void commitsThatInstallOverEachOtherEndTheSearch() throws Exception {
    String fixed = state.resolve("prog").toString();
    commits(
        "echo \"echo $cost # $i\" >source; place=prog; [ $i = 0 ] || [ $i = 8 ] || place=%s;"
                .formatted(fixed)
            + "echo \"cp source $place; echo sh $place >run\" >build");
    Result result = bisect("--setup 'sh build # " + fixed + "'" + COST + "'sh run'");
    assertThat(result.expect(2).text()).contains(fixed + ", which every revision writes");
  }

  @Test
  void functionsStepAroundAMissingModule() throws Exception {
    Programs.requirePython();
    commits(
        "echo \"def work(): return sum(range(${cost}000))\" >shop.py; [ $i != 4 ] || rm shop.py");
    expectCulprit(
        bisect(
            "functions --python "
                + Programs.PYTHON
                + " --init 'import shop' 'shop.work()' -z 20ms --warmup-time 5ms --margin 100%"
                + " --summary -"));
  }

  @Test
  void aSuiteBuildsOnlyTheFollowedPackageAndAResumedOneOnlyWhatItNeeds() throws Exception {
    String go = Programs.require("go");
    Files.createDirectory(state.resolve("bin"));
    Files.writeString(
            state.resolve("bin/go"),
            """
            #!/bin/sh
            case "$*" in *-randlayout=*|*-buildid=*) ;; test*)
              for last; do :; done
              echo "$(cat name) $last" >>$NOTES/built
              while [ -e $NOTES/hold-$(cat name) ]; do sleep 0.1; done
            esac
            exec %s "$@"
            """
                .formatted(go))
        .toFile()
        .setExecutable(true);
    environment.put("PATH", state.resolve("bin") + ":" + System.getenv("PATH"));
    write("go.mod", "module m\ngo 1.23\n");
    String source =
        "mkdir -p %1$s; echo 'package p; import \"testing\"; func BenchmarkWork(b *testing.B) {"
            + " b.ReportMetric('%2$s'e6, \"ns/op\") }' >%1$s/p_test.go;";
    commits(
        source.formatted("slow", "$cost")
            + source.formatted("other", "1")
            + "[ $i != 4 ] || echo mistake >>slow/p_test.go");
    String flags = "suite go ./... --filter Work -r 3 -z 2ms --summary -";
    Files.createFile(state.resolve("hold-c5"));
    Running running = start(BISECT + flags + " --out " + state.resolve("run.jsonl"));
    await("the build of c6", () -> hasBuilt("c6 m/slow"));
    await("the build of c5", () -> hasBuilt("c5 m/slow"));
    running.signal("INT").expect(130);
    assertThat(noted("built")).doesNotHaveDuplicates().contains("c4 m/slow");
    assertThat(noted("built").stream().filter(line -> line.endsWith("other")))
        .containsExactly("c0 m/other", "c8 m/other");
    assertThat(state.resolve("tmp")).isEmptyDirectory();

    Files.delete(state.resolve("hold-c5"));
    Files.delete(state.resolve("built"));
    expectCulprit(bisect(flags + " --resume"));
    assertThat(noted("built"))
        .doesNotHaveDuplicates()
        .doesNotContain("c0 m/slow", "c4 m/slow", "c8 m/slow");
  }

  private boolean hasBuilt(String line) throws Exception {
    return Files.exists(state.resolve("built")) && noted("built").contains(line);
  }

  @Test
  void aStudysServersAreSetUpOnceAndOneThatDiesIsSteppedAround() throws Exception {
    Programs.requirePython();
    commits(
        """
        echo "import os, sys, time; kept = b'x' * ($cost * 3_000_000)" >app.py
        [ $i != 4 ] || echo 'sys.exit(1)' >>app.py
        echo "open(sys.argv[1], 'w').close(); time.sleep(600)" >>app.py\
        """);
    write(
        "study.yaml",
        """
        services:
          db:
            start: echo $$ >>$NOTES/shared; touch {tmp}/up; exec sleep 600
            ready: cmd://test -e {tmp}/up
        run:
          setup: cat name >>$NOTES/built; cp app.py {study.tmp}/; echo {db.port}
        contenders:
          shop:
            command: sleep 0.1
            services:
              app:
                start: echo $$ >>$NOTES/own; exec %s {study.tmp}/app.py {tmp}/up
                ready: cmd://test -e {tmp}/up
                keep: true
        """
            .formatted(Programs.PYTHON));
    expectCulprit(
        bisect("study study.yaml --primary server_pss --min-runs 4 --margin 50% --summary -"));
    assertThat(noted("built")).doesNotHaveDuplicates().contains("c4");
    assertThat(noted("shared")).hasSize(1);
    assertThat(alive(state.resolve("own").toString())).isEmpty();
  }
}
