package dev.bakeoff.action;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which revisions the action and the manual's GitLab job compare, for each kind of event. */
class ActionEventsIT extends Cli {
  private static final String STUDY =
      """
      runs: 3
      primary: cost
      contenders:
        read: {command: cat cost, extract: '(?<cost>[0-9]+)', metric: 'cost:1:lower'}
        write: {command: cat cost, extract: '(?<cost>[0-9]+)', metric: 'cost:1:lower'}
      """;

  /** Both benchmarks cost 900 at the tag "old", 100 at "base", and 200 at HEAD. */
  @BeforeEach
  void repository() throws Exception {
    Programs.require("git");
    Programs.require("jq");
    write("work/bench.yaml", STUDY);
    write("work/gated.yaml", STUDY + "fail-if-worse: 5%\n");
    write("work/revised.yaml", STUDY + "fail-if-worse: 5%\ngit-rev: base,HEAD\n");
    write("work/bench/empty", "");
    shell(
            """
            set -e
            cd work; git init -q -b main
            commit() { echo $2 >cost; git add .; git -c user.name=t -c user.email=t@example.com commit -qm $1; git tag $1; }
            commit old 900; commit base 100; commit change 200
            git update-ref refs/remotes/origin/main base
            echo '{"merge_group": {"base_sha": "'$(git rev-parse base)'"},
              "pull_request": {"head": {"sha": "'$(git rev-parse change)'"}}}' >../event
            """)
        .expect(0);
    environment.put("PATH", ROOT + ":" + System.getenv("PATH"));
    environment.put("RUNNER_TEMP", state.toString());
    environment.put("GITHUB_EVENT_PATH", dir + "/event");
    environment.put("GITHUB_OUTPUT", dir + "/output");
    environment.put("GITHUB_STEP_SUMMARY", dir + "/summary");
    environment.put("GITHUB_BASE_REF", "");
    environment.put("INPUT_STUDY", "bench.yaml");
    environment.put("INPUT_EXPLAIN", "false");
  }

  /** The step's outputs. */
  private List<String> action(String event, String variables) throws Exception {
    write("output", "");
    write("summary", "");
    shell(
            "cd work; GITHUB_EVENT_NAME="
                + event
                + " "
                + variables
                + " bash "
                + ROOT
                + "/action/study.sh")
        .expect(0);
    return lines("output");
  }

  @Test
  void aMergeQueueIsComparedWithTheEventsBase() throws Exception {
    assertThat(action("merge_group", "INPUT_FAIL_IF_WORSE=5%")).contains("code=3", "gate=tripped");
  }

  @Test
  void eachLineOfTheInputIsALimit() throws Exception {
    assertThat(action("merge_group", "INPUT_FAIL_IF_WORSE=$'150%\\n\\ncost=200%\\n'"))
        .contains("code=0", "gate=passed");
    assertThat(action("merge_group", "INPUT_FAIL_IF_WORSE=$'150%\\ncost=50%\\n'"))
        .contains("code=3", "gate=tripped");
  }

  @Test
  void aGateWithoutRevisionsIsRefusedWhereverItIsGiven() throws Exception {
    for (String gate :
        List.of(
            "INPUT_FAIL_IF_WORSE=5%",
            "INPUT_ARGUMENTS='--fail-if-worse 5%'", "INPUT_STUDY=gated.yaml")) {
      assertThat(action("push", gate)).contains("code=2", "gate=");
      assertThat(read("summary")).contains("a gate and no revisions");
    }
    assertThat(action("push", "INPUT_STUDY=gated.yaml INPUT_GIT_REV=none")).contains("code=0");
    assertThat(action("push", "INPUT_STUDY=revised.yaml")).contains("gate=tripped");
  }

  @Test
  void aPullRequestThatIsNotCheckedOutIsRefused() throws Exception {
    String variables = "GITHUB_BASE_REF=main INPUT_FAIL_IF_WORSE=5%";
    assertThat(action("pull_request_target", variables)).contains("gate=tripped");
    shell("git -C work checkout -q base").expect(0);
    assertThat(action("pull_request_target", variables)).contains("code=2");
    assertThat(read("summary")).contains("does not hold the pull request's commits");
  }

  @Test
  void aSuiteTakesThePlaceOfAStudyAndItsTextStaysText() throws Exception {
    Path stub = write("bin/bakeoff", "#!/bin/sh\nprintf '%s\\n' \"$@\" >../words\n");
    assertThat(stub.toFile().setExecutable(true)).isTrue();
    environment.put("PATH", stub.getParent() + ":" + System.getenv("PATH"));
    environment.put("INPUT_STUDY", "");
    environment.put("INPUT_SUITE", "pytest * '$(touch ran) x'\n-- -k \"a or b\"");
    assertThat(action("pull_request", "GITHUB_BASE_REF=main INPUT_ARGUMENTS='--shard 1/2'"))
        .contains("code=0");
    assertThat(lines("words"))
        .startsWith("suite")
        .endsWith(
            "--git-rev=origin/main...HEAD",
            "pytest",
            "*",
            "$(touch ran) x",
            "--shard",
            "1/2",
            "--",
            "-k",
            "a or b");
    assertThat(dir.resolve("work/ran")).doesNotExist();

    expectRefusalOnPush("INPUT_STUDY=bench.yaml", "not both");
    expectRefusalOnPush("INPUT_SUITE=", "give the action a suite");
    expectRefusalOnPush("INPUT_SUITE=\"go '\"", "unclosed quote");
    expectRefusalOnPush("INPUT_FAIL_IF_WORSE=5%", "a gate and no revisions");
  }

  @Test
  void theInputSaysWhenToExplainUnlessTheArgumentsDo() throws Exception {
    Path stub = write("bin/bakeoff", "#!/bin/sh\nprintf '%s\\n' \"$@\" | grep explain >../words\n");
    assertThat(stub.toFile().setExecutable(true)).isTrue();
    environment.put("PATH", stub.getParent() + ":" + System.getenv("PATH"));
    Map<String, String> flags =
        Map.of(
            "INPUT_EXPLAIN=", "--explain-if-tripped",
            "INPUT_EXPLAIN= INPUT_ARGUMENTS='--shard 1/2'", "--explain-if-tripped",
            "INPUT_EXPLAIN=true", "--explain",
            "INPUT_EXPLAIN=false", "",
            "INPUT_EXPLAIN=if-tripped INPUT_ARGUMENTS=--explain", "--explain");
    for (Map.Entry<String, String> each : flags.entrySet()) {
      action("merge_group", each.getKey());
      assertThat(read("words").strip()).as(each.getKey()).isEqualTo(each.getValue());
    }
    expectRefusalOnPush("INPUT_EXPLAIN=sometimes", "choose if-tripped, true or false");
  }

  private void expectRefusalOnPush(String variables, String cause) throws Exception {
    assertThat(action("push", variables)).contains("code=2");
    assertThat(read("summary")).contains(cause);
  }

  @Test
  void anyNameMakesAnArtifactsName() throws Exception {
    assertThat(action("push", "INPUT_NAME=$'api/v1 \"é\":<>|*?\\\\%\\r\\n'"))
        .contains("code=0", "artifact=api%2Fv1 %22é%22%3A%3C%3E%7C%2A%3F%5C%25%0D%0A");
  }

  @Test
  void gitLabsJobLeavesOthersCommitsOutOfAMergedResult() throws Exception {
    Matcher job =
        Pattern.compile("(?s)    - (bakeoff study .*?)\n  artifacts:")
            .matcher(Files.readString(ROOT.resolve("docs/ci.md")));
    assertThat(job.find()).isTrue();
    String script = "cd work; rm -f journal.jsonl; " + job.group(1).replace('\n', ' ');
    environment.put("CI_MERGE_REQUEST_DIFF_BASE_SHA", "old");
    environment.put("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "base");
    shell(script).expect(3);
    environment.put("CI_MERGE_REQUEST_TARGET_BRANCH_SHA", "");
    shell(script).expect(0);
  }
}
