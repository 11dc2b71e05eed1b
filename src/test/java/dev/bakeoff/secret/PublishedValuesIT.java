package dev.bakeoff.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.testing.Cli;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What leaves the machine has no hidden value, and no digest of one. */
class PublishedValuesIT extends Cli {
  private static final String EXPORTS =
      " --out out/j --export-html out/r.html --export-markdown out/r.md --export-csv out/r.csv"
          + " --summary out/r.json --export-asciidoc out/r.adoc --export-orgmode out/r.org";

  @BeforeEach
  void makeFolder() throws Exception {
    write("out/.keep", "");
  }

  private void assertNowhere(String... values) throws Exception {
    bakeoff("publish out/j --site out/site").expect(0);
    for (String value : values) {
      assertThat(shell("grep -rlF -- '" + value + "' out").out()).as(value).isEmpty();
    }
  }

  @Test
  void underRevisionsOnlyANameShowsWhatSetsABenchmarkApart() throws Exception {
    write(
        "repo/s.yaml",
        """
        contenders:
          parse: "LICENSE=x7kq true"
          render: {command: "true", env: {ORG: k9zz}}
        """);
    shell(
            "cd repo && git init -q && git add . && for n in 1 2; do"
                + " git -c user.name=a -c user.email=a@b commit -q --allow-empty -m $n; done")
        .expect(0);
    String run = "cd repo && " + BAKEOFF + " %s --git-rev HEAD~1,HEAD -r 1 ";
    shell(run.formatted("study s.yaml") + "--out ../out/j").expect(0);
    assertNowhere("x7kq", "k9zz");
    assertThat(shell(run.formatted("'GC=serial true' 'GC=parallel true'")).expect(0).text())
        .contains("GC=serial true", "GC=parallel true");
  }

  private void writeStudy(String password) throws Exception {
    write(
        "s.yaml",
        """
        run:
          env: {DB_PASSWORD: %s, TEAM: blue-team, THREADS: 4}
          # OLD: moonshine2
        contenders:
          a: {command: "GC=serial true", input: body.json}
          b: "GC=parallel true"
        """
            .formatted(password));
    write("body.json", "{\"password\": \"another-" + password + "\"}");
  }

  private List<Object> header(String journal) throws Exception {
    var header = JSON.readTree(lines(journal).get(0));
    return List.of(header.get("inputs"), header.get("study_file"), header.get("cases"));
  }

  @Test
  void nothingPublishedDependsOnAStudysSecretYetResumingNoticesIt() throws Exception {
    writeStudy("sunshine1");
    bakeoff("study s.yaml -r 1" + EXPORTS).expect(0);
    assertThat(read("out/j")).contains("THREADS: 4", "GC=serial", "GC=parallel");
    String[] hashes = {
      Hashes.sha256(dir.resolve("s.yaml")), Hashes.sha256(dir.resolve("body.json"))
    };
    bakeoff("study s.yaml -r 2 --out out/j --resume").expect(0);

    writeStudy("sunshine2");
    bakeoff("study s.yaml -r 3 --out out/j --resume").expectRefusal("masked as *** has changed");
    bakeoff("study s.yaml -r 1 --out other").expect(0);
    assertThat(header("other")).isEqualTo(header("out/j"));
    assertNowhere("sunshine1", "blue-team", "moonshine2", hashes[0], hashes[1]);
  }

  @Test
  void aCommandLinesValuesAndAnInheritedOneStayOut() throws Exception {
    environment.put("SLACK_WEBHOOK", "https://chat.example/hook/made/up");
    environment.put("NOTIFY", "made-up-channel");
    bakeoff(
            "-r 1 --env DB_PW=x7kq --env GH_PAT=ghp_madeup0123456789 --env THING=k9zz"
                + " --env MODE=fast"
                + EXPORTS,
            "echo too fast $SLACK_WEBHOOK $NOTIFY $DB_PW $THING >&2; false",
            "true --auth me:pw4 'http://localhost/?key=AIzaMadeUp&who=m3e'")
        .expect(1);
    assertThat(read("out/j")).contains("too fast $SLACK_WEBHOOK $NOTIFY *** ***");
    assertNowhere("x7kq", "ghp_", "k9zz", "MODE=fast", "pw4", "AIzaM", "hook/made", "made-up-ch");
  }

  @Test
  void aJournalAloneResumesUnlessItHidesSomething() throws Exception {
    String plain = "-r 1 --env THREADS=4 --out plain --resume true";
    String hiding = "-r 1 --env MODE=fast --out hiding --resume true";
    write("helper.py", "size = 1");
    bakeoff(plain).expect(0);
    bakeoff(hiding).expect(0);
    environment.put("XDG_STATE_HOME", dir.resolve("fresh").toString());
    bakeoff(plain).expect(0);
    bakeoff(hiding).expectRefusal("--env has a value that journals hide");
    write("helper.py", "size = 2");
    bakeoff(plain).expectRefusal("uncommitted files that may have changed");
    assertThat(read("plain")).doesNotContain("helper.py");
  }

  @Test
  void aCurlCommandIsNeverRecorded() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + silent.getLocalPort();
      bakeoff(
              "load -r 1 -n 1 -c 1 --request-timeout 0.2s" + EXPORTS + " --curl",
              "curl ^\""
                  + url
                  + "/login^\" ^\n  --data-raw ^\"^{^\\^\"word^\\^\":^\\^\"made-up-4711^\\^\"^}^\"")
          .expect(1);
    }
    assertNowhere("made-up-4711");
  }

  @Test
  void escapesAreRemovedAndMentionsAreInert() throws Exception {
    bakeoff(
            "-r 1" + EXPORTS + " -n",
            "\033[1mbold\033]0;x\007",
            "true",
            "printf '\\033[31m%score, see #%s\\033[0m' @babel/ 12 >&2; false")
        .expect(1);
    assertThat(read("out/r.md")).contains("`@babel/core`, see `#12`");
    assertThat(read("out/r.csv") + read("out/r.json"))
        .doesNotContain("\033", "\\u001")
        .contains("bold");
  }

  @Test
  void shardsPoolWithoutADigestOfAValueAndUnlikeOnesAreRefused() throws Exception {
    String flags = "-r 2 --shard-by rounds --same-output --env DB_PW=x7kq --shard ";
    String[] commands = {"echo $DB_PW", "echo  $DB_PW"};
    bakeoff(flags + "1/2 --env MODE=fast --out out/1", commands).expect(0);
    bakeoff(flags + "2/2 --env MODE=fast --out out/2", commands).expect(0);
    bakeoff(flags + "2/2 --env MODE=slow --out out/3", commands).expect(0);
    bakeoff("report out/1 out/2 --out out/j").expect(0);
    bakeoff("report out/1 out/3").expectRefusal("the value of MODE differs");
    assertNowhere("x7kq", Hashes.sha256("x7kq\n"));
  }

  @Test
  void aRunIsResumedWithoutItsCommandUnlessThatHasASecret() throws Exception {
    bakeoff("-r 1 --env MODE=fast --out a", "test $MODE = fast").expect(0);
    bakeoff("--resume a -r 2").expect(0);
    assertThat(read("a")).contains("\"round\":2").doesNotContain("MODE=fast");
    bakeoff("-r 1 --env DB_PW=x7kq --out b true").expect(0);
    bakeoff("--resume b -r 2").expectRefusal("has a secret");
    assertThat(shell("grep -rl x7kq \"$XDG_STATE_HOME/bakeoff\"").out()).isEmpty();
  }
}
