package dev.bakeoff.bisect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Bisections of a program that prints its cost, so that a busy machine changes no figure. */
class BisectIT extends Cli {
  private static final String STUDY =
      " --extract '(?<cost>\\d+)' --metric cost::lower --primary cost -r 3 --summary - 'sh prog'";

  @BeforeEach
  void makeRepository() throws Exception {
    nameGitsAuthor();
    write("prog", "cat part.* | awk '{ sum += $1 } END { print sum }'\n");
    git("git init -q -b main; echo 100 >part.a; commit first");
  }

  /** Runs a script in which {@code commit NAME...} makes a tagged commit for each name. */
  private String git(String script) throws Exception {
    String commit =
        "commit() { for n; do touch note.$n; git add -A; git commit -qm \"Do $n\"; git tag $n;"
            + " done; }";
    return shell("set -e; " + commit + "; " + script).expect(0).out().strip();
  }

  /** Each culprit as its first and its last tag. */
  private List<String> culprits(Result result) throws Exception {
    List<String> found = new ArrayList<>();
    for (JsonNode each : result.json().at("/bisection/culprits")) {
      assertThat(each.get("first").asText()).hasSize(40);
      found.add(
          git(
              "echo $(git describe --tags --exact-match "
                  + each.get("first").asText()
                  + " "
                  + each.get("last").asText()
                  + ")"));
    }
    return found;
  }

  @Test
  void twoStepsAreNamedAndTheUsersCheckoutAndGitsBisectionStayAsTheyWere() throws Exception {
    git("commit a b; echo 50 >part.b; commit slow c d; echo 70 >part.a; commit fast e");
    git("git bisect start main first >/dev/null; echo edited >>note.first");
    String state = "git rev-parse HEAD; git status --short; git bisect log; git worktree list";
    String before = git(state);

    Result result = bakeoff("bisect first..main" + STUDY).expect(0);

    assertThat(culprits(result)).containsExactly("slow slow", "fast fast");
    assertThat(result.json().at("/bisection/culprits/0/ratio").asDouble())
        .isCloseTo(1.5, within(1e-9));
    assertThat(result.json().at("/bisection/culprits/1/high").asDouble())
        .isCloseTo(0.8, within(1e-9));
    assertThat(result.text()).contains("Do slow", "Do fast", "7 commits left", "to go");
    assertThat(git(state)).isEqualTo(before);
    assertThat(bakeoff("report --summary -").expect(0).json().get("bisection"))
        .isEqualTo(result.json().get("bisection"));
  }

  @Test
  void endsThatDoNotDifferEndTheSearch() throws Exception {
    git("commit a b c");
    Result result =
        bakeoff("bisect first.. --setup 'git describe --tags >>" + state + "/built'" + STUDY)
            .expect(0);
    assertThat(culprits(result)).isEmpty();
    assertThat(Files.readAllLines(state.resolve("built"))).containsExactlyInAnyOrder("first", "c");
  }

  @Test
  void brokenCommitsThatHideTheStepGiveARange() throws Exception {
    git("commit a; touch broken; commit b; echo 50 >part.b; commit c; rm broken; commit d e");
    assertThat(culprits(bakeoff("bisect first..HEAD --setup 'test ! -e broken'" + STUDY).expect(0)))
        .containsExactly("b d");
    bakeoff("bisect first..c --setup 'test ! -e broken'" + STUDY).expect(1);
  }

  @Test
  void aBranchIsEnteredEvenIfItMergedTheMainLineAndTheRangeBeginsOffThatLine() throws Exception {
    git(
        "git checkout -qb release; echo 900 >part.r; commit released;"
            + "git checkout -qb topic first; commit t1; echo 50 >part.b; commit slow t2;"
            + "git checkout -q main; commit a b;"
            + "git checkout -q topic; git merge -q --no-edit main; commit t3;"
            + "git checkout -q main; commit c; git merge -q --no-edit topic; commit d");
    Result result = bakeoff("bisect released..main" + STUDY).expect(0);
    assertThat(culprits(result)).containsExactly("slow slow");
    assertThat(result.text()).contains("released is no ancestor of main");
  }

  @Test
  void anInterruptedSearchGoesOnWithItsOwnCommitsAndRepeatsNoRace() throws Exception {
    git("commit a b c d e; echo 50 >part.b; commit slow f g");
    Path hold = Files.createFile(state.resolve("hold"));
    String setup =
        "if [ $(git describe --tags) = slow ]; then touch %1$s/held; while [ -e %1$s/hold ]; do sleep 0.1; done; fi"
            .formatted(state);
    Running running = start("bisect first..HEAD" + STUDY + " --setup", setup);
    await("the second race", () -> Files.exists(state.resolve("held")));
    Result stopped = running.signal("INT").expect(130);
    assertThat(culprits(stopped)).isEmpty();
    Files.delete(hold);
    git("commit later");

    String again =
        stopped
            .err()
            .lines()
            .filter(line -> line.contains("bakeoff --resume"))
            .findFirst()
            .orElseThrow();
    Result resumed = bakeoff(again.replace("bakeoff", "") + " --summary -").expect(0);

    assertThat(culprits(resumed)).containsExactly("slow slow");
    assertThat(resumed.text())
        .contains("Going on with first..HEAD", "4 commits left")
        .doesNotContain("8 commits left", "Racing the ends");
  }

  @Test
  void aSearchThatRunsOutOfTimeCannotTellUntilItIsResumed() throws Exception {
    git("commit a; echo 50 >part.b; commit slow b");
    String journal = state.resolve("j.jsonl").toString();
    Result cut = bakeoff("bisect first..HEAD --time-limit 1ms --out " + journal + STUDY).expect(4);
    assertThat(culprits(cut)).isEmpty();
    assertThat(cut.text()).contains("The time limit ran out");
    bakeoff("bisect a..HEAD --resume " + journal).expectRefusal("bisects first..HEAD");
    assertThat(culprits(bakeoff("bisect --summary - --resume " + journal).expect(0)))
        .containsExactly("slow slow");
  }

  @Test
  void trialsThatIgnoreTheirCheckoutsCannotTellAndMoreTimeIsNotAdvised() throws Exception {
    git("echo 200 >part.a; commit slow");
    Result result =
        bakeoff("bisect first..HEAD --setup 'cat part.a'" + STUDY.replace("sh prog", "echo 1"))
            .expect(4);
    assertThat(result.text()).contains("checkout_unused").doesNotContain("--resume");
  }

  @Test
  void aPlainRunIsNotResumedAsABisection() throws Exception {
    git("commit a");
    String journal = state.resolve("j.jsonl").toString();
    bakeoff("--git-rev first,a --out " + journal + STUDY).expect(0);
    bakeoff("bisect --resume " + journal).expectRefusal("no bisection");
    bakeoff("bisect first..a --resume " + journal).expectRefusal("no bisection");
  }

  @Test
  void aStudyFilesOwnRevisionsItsGateAndACaseThatFailsAreLeftAside() throws Exception {
    git("commit a; echo 50 >part.b; commit slow b");
    Path file =
        write(
            "bench.yaml",
            """
            git-rev: [HEAD, HEAD]
            fail-if-worse: 1%
            runs: 3
            primary: cost
            parameters: {n: [1, 2, 3]}
            run:
              extract: '(?<cost>\\d+)'
              metric: cost::lower
            contenders:
              prog: if [ {n} = 2 ]; then sh prog; else echo 5; [ {n} = 1 ]; fi
            """);
    Result result = bakeoff("bisect first..HEAD study " + file + " --summary -").expect(0);
    assertThat(culprits(result)).containsExactly("slow slow");
    assertThat(result.text()).contains("n=2", "has no gate");
  }

  @Test
  void mistakesAreRefusedBeforeAnythingRuns() throws Exception {
    git("commit a");
    bakeoff("bisect").expectRefusal("give a range");
    bakeoff("bisect first..HEAD").expectRefusal("give a range");
    bakeoff("bisect first --setup make ./prog").expectRefusal("give a range");
    bakeoff("bisect HEAD..first true").expectRefusal("older end first: first..HEAD");
    bakeoff("bisect a..HEAD true").expectRefusal("has no commits");
    bakeoff("bisect nope..HEAD true").expectRefusal("no revision nope");
    bakeoff("bisect first..HEAD --git-rev a,first true").expectRefusal("--git-rev");
    bakeoff("bisect first..HEAD --shard 1/2 true").expectRefusal("--shard");
    bakeoff("bisect first..HEAD --order blocks true").expectRefusal("--order blocks");
    bakeoff("bisect first..HEAD formats a.json").expectRefusal("only in a study file");
    bakeoff("bisect first..HEAD -r 2 true").expectRefusal("at least 3 rounds");
    bakeoff("bisect first..HEAD runs").expectRefusal("measures nothing");
  }
}
