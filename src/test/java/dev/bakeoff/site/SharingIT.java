package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.rometools.rome.feed.atom.Feed;
import com.rometools.rome.io.WireFeedInput;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pages, plots and the history site. */
class SharingIT extends Browser {
  private static final String EVIL = "</script><img src=x onerror=alert(1)>";
  private static final Path SAMPLES = ROOT.resolve("src/test/resources");

  /** What the browser made of a page, in which every chart must be drawn. */
  private String open(String page) throws Exception {
    String dom =
        render(page, 1200)
            .replaceAll("(?s)<script.*?</script>", "")
            .replaceAll("aria-label=\"[^\"]*\"", "");
    assertThat(dom).doesNotContain("<img").doesNotContainPattern("(src|href)=\"(https?:)?//");
    assertThat(dom.split("<svg", -1)).hasSameSizeAs(dom.split("class=\"(chart|plot)\"", -1));
    return dom;
  }

  private String copyOfSample(int number) throws IOException {
    return write(
            "j" + number,
            Files.readString(SAMPLES.resolve("journals/format-1-run.jsonl"))
                .replaceFirst("\"id\":\"[^\"]*\"", "\"id\":\"run" + number + "\"")
                .replaceFirst("\"started\":\"\\d+", "\"started\":\"" + (2100 + number)))
        .toString();
  }

  @Test
  void hostileNamesStayTextAndSecretsStayOut() throws Exception {
    Programs.require("fc-list");
    bakeoff(
            "-r 3 --out j --export-html r.html --save-plot p.png -L n 1,9 --extract '(?<x>\\d)'"
                + " --metric x::lower --primary x -n",
            EVIL,
            "echo {n} http://me:hunter2@localhost/ | cut -c1",
            "echo 5 'Authorization: Bearer hunter2' | cut -c1")
        .expect(0);
    assertThat(open("r.html")).contains("<svg", "&lt;/script&gt;&lt;img src=x", "the winner flips");
    assertThat(javax.imageio.ImageIO.read(dir.resolve("p.png").toFile()).getWidth()).isEqualTo(900);
    bakeoff("publish j --site site").expect(0);
    assertThat(open("site/index.html")).contains("&lt;/script&gt;");
    assertThat(open(shell("printf %s site/studies/*").out())).contains("<svg");
    assertThat(open(shell("printf %s site/runs/*/index.html").out())).contains("<svg");
    assertThat(
            ((Feed) new WireFeedInput().build(dir.resolve("site/feed.xml").toFile()))
                .getEntries()
                .get(0)
                .getSummary()
                .getValue())
        .contains("is 5.0× higher than " + EVIL);
    assertThat(shell("grep -rl hunter2 .").out()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"formats,Pareto front,decode_time", "load,Latency by percentile,latency_p99"})
  void chartsFollowTheMetrics(String kind, String chart, String column) throws Exception {
    bakeoff(
            "report --export-html r.html --export-markdown r.md",
            SAMPLES + "/journals/format-1-" + kind + ".jsonl")
        .expect(0);
    assertThat(open("r.html")).contains("<svg", chart);
    assertThat(lines("r.md").stream().filter(line -> line.startsWith("| Contender")))
        .isNotEmpty()
        .allMatch(line -> line.contains(column));
  }

  @Test
  void aFormat1SiteGrowsInPagesAndPublishingTwiceChangesNothing() throws Exception {
    shell("mkdir site && cp " + SAMPLES + "/sites/format-1/site.json site");
    String[] journals = new String[21];
    for (int i = 0; i < journals.length; i++) {
      journals[i] = copyOfSample(i);
    }
    bakeoff("publish --site site", journals).expect(0);
    assertThat(read("site/index.html"))
        .contains("runs/run20/", "page-2.html")
        .doesNotContain("runs/run0/");
    assertThat(read("site/page-2.html").split("<article>")).hasSize(1 + 2);
    Feed feed = (Feed) new WireFeedInput().build(dir.resolve("site/feed.xml").toFile());
    assertThat(feed.getEntries()).hasSize(20);
    assertThat(feed.getOtherLinks())
        .anyMatch(link -> link.getRel().equals("next") && link.getHref().equals("feed-2.xml"));
    bakeoff("publish --site site j3 --site-url https://example.org/a&b").expect(0);
    bakeoff("publish --site site", copyOfSample(50)).expect(0);
    assertThat(
            Pattern.compile("href=\"([^\"]*)")
                .matcher(read("site/feed.xml"))
                .results()
                .map(link -> link.group(1)))
        .contains("https://example.org/a&amp;b/runs/run50/index.html")
        .allMatch(link -> link.startsWith("https://example.org/a&amp;b/"));
    bakeoff("publish --site site --site-url example.org").expectRefusal("--site-url must be");
    String listing = "find site -type f -printf '%p %i %T@\\n' | sort";
    String before = shell(listing).out();
    assertThat(bakeoff("publish --site site j3").expect(0).out()).contains("Already");
    write("site/runs/run99", "in the way");
    // The sample site is only a manifest, so each publish also warns of its one run's page.
    assertThat(bakeoff("publish --site site", copyOfSample(99)).expect(2).err().lines())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("cannot be made again without its journal"),
            refusal -> assertThat(refusal).startsWith("bakeoff: cannot publish"));
    Files.delete(dir.resolve("site/runs/run99"));
    assertThat(shell(listing).out()).isEqualTo(before);
  }

  @Test
  void everySshCallGetsTheKeyAndNoOther() throws Exception {
    Programs.require("git");
    write("my 'deploy' key", "");
    // Stands in for ssh: notes its arguments, and runs the remote command here.
    write(
            "bin/ssh",
            "#!/bin/sh\n"
                + "printf '[%s]' \"$@\" >>calls; echo >>calls\n"
                + "for last; do :; done\n"
                + "exec sh -c \"$last\"\n")
        .toFile()
        .setExecutable(true);
    environment.put("PATH", dir.resolve("bin") + ":" + System.getenv("PATH"));
    shell("git init -q --bare remote && git init -q").expect(0);
    bakeoff(
            "publish --branch gh-pages --ssh-key",
            "my 'deploy' key",
            "--push",
            "localhost:" + dir.resolve("remote"),
            copyOfSample(1))
        .expect(0);
    assertThat(lines("calls"))
        .anyMatch(call -> call.contains("git-receive-pack"))
        .allMatch(
            call ->
                call.startsWith(
                    "[-i][" + dir.resolve("my 'deploy' key") + "][-o][IdentitiesOnly=yes]"));
    assertThat(shell("git -C remote show gh-pages:index.html").out()).contains("runs/run1/");
  }

  @Test
  void concurrentPushesBothArriveAndTouchNothingElse() throws Exception {
    Programs.require("git");
    shell(
            "git init -q --bare remote && git init -qb main a && cd a && echo x >CNAME && git add ."
                + " && git -c user.name=test -c user.email=test@localhost commit -qm start && git"
                + " push -q ../remote main:gh-pages && echo y >CNAME && git init -q ../b")
        .expect(0);
    // Both pushes wait here, so that one must lose.
    write(
            "remote/hooks/pre-receive",
            "#!/bin/sh\n"
                + "echo >>pushes\n"
                + "for i in $(seq 100); do [ $(wc -l <pushes) -gt 1 ] && break; sleep 0.1; done\n")
        .toFile()
        .setExecutable(true);
    String publish = " && " + BAKEOFF + " publish --branch gh-pages --push ../remote ";
    Running first = spawn("sh", "-c", "cd a" + publish + copyOfSample(1));
    shell("cd b" + publish + copyOfSample(2)).expect(0);
    first.finish().expect(0);
    assertThat(lines("remote/pushes")).hasSize(3);
    assertThat(
            shell(
                    "git -C remote ls-tree -r --name-only gh-pages; git -C remote show"
                        + " gh-pages:index.html")
                .out())
        .contains(
            "CNAME", "runs/run1/journal.jsonl", "runs/run1/index.html\"", "runs/run2/index.html\"");
    assertThat(shell("git -C a status --short --branch").out()).isEqualTo("## main\n M CNAME\n");
  }
}
