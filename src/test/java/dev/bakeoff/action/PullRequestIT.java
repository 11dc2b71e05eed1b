package dev.bakeoff.action;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The gate on a branch, and the action's scripts against a stand-in for GitHub's API. */
class PullRequestIT extends Cli {
  private static final String MARKER = "<!-- bakeoff: speed -->";
  private final List<String> writes = new CopyOnWriteArrayList<>();
  private volatile String secondPage = "[]";
  private volatile boolean fork;

  /** The cost is 100 at the merge base, 900 on main since, and 200 with the branch's submodule. */
  @BeforeEach
  void branch() throws Exception {
    Programs.require("git");
    shell(
            """
            set -e
            git() { command git -c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "$@"; }
            git init -q -b main library; echo 100 >library/cost; git -C library add .; git -C library commit -qm one
            git init -q -b main origin; cd origin; git submodule -q add ../library; git commit -qm base; git branch change
            echo 900 >library/cost; git -C library commit -qam later; git commit -qam later
            git checkout -q change; git submodule -q update
            echo 200 >library/cost; git -C library commit -qam slower; git -C library push -q origin HEAD:refs/heads/change
            echo 'cat library/cost' >cost.sh
            printf '%s\\n' 'runs: 3' 'primary: cost' 'contenders:' '  a:' '    command: sh cost.sh' '    extract: (?<cost>[0-9]+)' '    metric: cost:1:lower' >s.yaml
            git add .; git commit -qm change; cd ..
            git clone -q --recurse-submodules origin work; git clone -q --depth 1 "file://$PWD/origin" shallow
            """)
        .expect(0);
  }

  @Test
  void aShallowCloneIsToldWhatToFetchAndANewBenchmarkNeedsAnOverlay() throws Exception {
    String command = BAKEOFF + " study s.yaml --git-rev origin/main...HEAD";
    shell("cd shallow && " + command)
        .expectRefusal("git fetch --unshallow origin main:refs/remotes/origin/main");
    assertThat(shell("cd work && " + command).expect(1).text()).contains("merge base", "cost.sh");
    shell("cd work && " + command + " --overlay ..").expectRefusal("part of the repository");
  }

  @Test
  void aRevisionThatFailsIsNotBuriedUnderANoticeAboutSlices() throws Exception {
    Result result = shell("cd work && " + BAKEOFF + " --git-rev HEAD~,HEAD -r 3 'sh cost.sh'");
    assertThat(result.expect(1).text()).contains("HEAD~ failed").doesNotContain("slices");
  }

  @Test
  void aBranchThatGoesByAnotherNameIsSuggested() throws Exception {
    String command = BAKEOFF + " study s.yaml --git-rev main...HEAD";
    shell("cd work && " + command).expectRefusal("did you mean origin/main?");
    shell("cd origin && git branch -m main master && " + command)
        .expectRefusal("did you mean master?");
  }

  @Test
  void theActionGatesOnTheMergeBaseAndKeepsOneComment() throws Exception {
    Programs.require("jq");
    Programs.require("curl");
    environment.putAll(
        Map.of(
            "RUNNER_TEMP",
            state.toString(),
            "GITHUB_ACTION_PATH",
            ROOT.toString(),
            "GITHUB_PATH",
            dir + "/path",
            "GITHUB_OUTPUT",
            dir + "/output",
            "GITHUB_STEP_SUMMARY",
            dir + "/summary",
            "GITHUB_BASE_REF",
            "main",
            "INPUT_STUDY",
            "s.yaml",
            "INPUT_FAIL_IF_WORSE",
            "5%",
            "INPUT_ARGUMENTS",
            "--overlay cost.sh --title '$(touch ran) x'"));
    shell("INPUT_ARCHIVE=" + archive() + " bash $GITHUB_ACTION_PATH/action/install.sh").expect(0);
    shell(
            "cd work && XDG_CACHE_HOME=$RUNNER_TEMP PATH=$(cat ../path):$PATH bash"
                + " $GITHUB_ACTION_PATH/action/study.sh")
        .expect(0);
    assertThat(lines("output")).contains("code=3", "gate=tripped");
    assertThat(dir.resolve("work/ran")).doesNotExist();
    String base = shell("git -C work rev-parse --short=7 HEAD~").out().strip();
    String head = shell("git -C work rev-parse --short=7 HEAD").out().strip();
    assertThat(read("summary"))
        .startsWith("Gate tripped")
        .containsSubsequence(base, head, "2.0× ", "<details>", "</details>");

    HttpServer github =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String api = "http://127.0.0.1:" + github.getAddress().getPort();
    github.createContext("/", call -> answer(call, api));
    github.start();
    try {
      environment.putAll(
          Map.of(
              "GITHUB_API_URL",
              api,
              "GITHUB_REPOSITORY",
              "o/r",
              "INPUT_COMMENT",
              "true",
              "INPUT_NAME",
              "speed",
              "INPUT_TOKEN",
              "t",
              "GITHUB_EVENT_PATH",
              write("event", "{\"pull_request\": {\"number\": 7}}").toString(),
              "RESULTS",
              lines("output").get(2).replace("folder=", "")));
      String comment = "bash $GITHUB_ACTION_PATH/action/comment.sh";
      assertThat(shell(comment).expect(0).out()).isEmpty();
      secondPage = comments(42, "Bot");
      assertThat(shell(comment).expect(0).out()).isEmpty();
      String body = MARKER + "\n" + read("summary");
      assertThat(writes)
          .containsExactly(
              "POST /repos/o/r/issues/7/comments " + body,
              "PATCH /repos/o/r/issues/comments/42 " + body);
      fork = true;
      assertThat(shell(comment).expect(0).out()).startsWith("::warning::").contains("read-only");
    } finally {
      github.stop(0);
    }
  }

  private static String comments(int id, String author) {
    return "[{\"id\": %d, \"body\": \"%s\", \"user\": {\"type\": \"%s\"}}]"
        .formatted(id, MARKER, author);
  }

  private void answer(HttpExchange call, String api) throws IOException {
    String target = call.getRequestURI().toString();
    boolean reads = call.getRequestMethod().equals("GET");
    if (!"Bearer t".equals(call.getRequestHeaders().getFirst("Authorization"))) {
      reply(call, 401, "{}");
    } else if (target.equals("/user") || (fork && !reads)) {
      reply(call, 403, "{\"message\": \"Resource not accessible by integration\"}");
    } else if (!reads) {
      writes.add(
          call.getRequestMethod()
              + " "
              + target
              + " "
              + JSON.readTree(call.getRequestBody()).get("body").asText());
      reply(call, call.getRequestMethod().equals("POST") ? 201 : 200, "{}");
    } else if (target.endsWith("&page=2")) {
      reply(call, 200, secondPage);
    } else {
      String next = "<" + api + "/repositories/1/issues/7/comments?per_page=100&page=2>";
      call.getResponseHeaders().add("Link", next + "; rel=\"next\", " + next + "; rel=\"last\"");
      // A person has quoted the marker.
      reply(call, 200, comments(1, "User"));
    }
  }

  private static void reply(HttpExchange call, int status, String body) throws IOException {
    call.sendResponseHeaders(status, 0);
    call.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
    call.close();
  }
}
