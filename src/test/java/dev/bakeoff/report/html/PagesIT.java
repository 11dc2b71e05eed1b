package dev.bakeoff.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Runs;
import java.net.URL;
import org.junit.jupiter.api.Test;

/** What a page draws, as a browser lays it out. */
class PagesIT extends Browser {
  private static final String URL = "http://127.0.0.1:300%d/api/v1/users/search?query=abc";

  @Test
  void aPageCanBeReadOnAPhoneAndOnALaptop() throws Exception {
    Runs runs = Runs.ofCommands();
    for (int i = 0; i < 12; i++) {
      runs.also(Metric.bytes("a_metric_of_a_server_" + i), 3 << 20);
    }
    for (int i = 0; i < 7; i++) {
      runs.also(Metric.bytes("size").with(Metric.Trait.PARETO_SIZE), (9 - i) << 20)
          .contender(URL.formatted(i), Math.pow(3, i), Math.pow(3, i), Math.pow(3, i));
    }
    runs.rejected("broken", Status.FAILED, "exit code 1").save(dir.resolve("j"));
    bakeoff("report j --tradeoff size,wall_time --export-html r.html").expect(1);
    String script =
        """
        const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const boxes = (figure) => all("svg text, .legend li", figure).map((each) => each.getBoundingClientRect()).filter((box) => box.width > 0);
        const figure = (words) => all("figure").find((each) => each.firstElementChild.textContent.includes(words));
        const pareto = echarts.getInstanceByDom(figure("Pareto").querySelector(".chart")).getOption();
        const hint = getComputedStyle(all("th")[0], "::after").content;
        all("th")[2].click();
        return {
          overprinted: all("figure").filter((each) => boxes(each).some((a, i, list) => list.slice(0, i).some((b) => meet(a, b))))
            .map((each) => each.firstElementChild.textContent),
          scrolling: all(".scroll").filter((each) => each.scrollWidth > each.clientWidth).length,
          barLabels: all("text", figure("margin shaded")).map((each) => each.textContent),
          sizeLabels: all("text", figure("Pareto")).map((each) => each.textContent),
          axes: [pareto.xAxis[0].type, pareto.yAxis[0].type],
          hint,
          last: all("tbody")[0].lastElementChild.firstElementChild.textContent,
          key: getComputedStyle(all("td .key")[1]).backgroundColor,
          bar: echarts.getInstanceByDom(figure("margin shaded").querySelector(".chart")).getOption().series[0].data[0].itemStyle.color,
        };
        """;
    for (int width : new int[] {360, 1200}) {
      JsonNode seen = probe("r.html", width, script);
      assertThat(texts(seen.get("overprinted"))).as("at %d px", width).isEmpty();
      assertThat(texts(seen.get("barLabels")))
          .filteredOn(label -> label.matches(".*:300\\d.*"))
          .doesNotHaveDuplicates()
          .hasSize(6);
      assertThat(texts(seen.get("sizeLabels")))
          .anyMatch(label -> label.endsWith(" MiB"))
          .noneMatch(label -> label.endsWith(" MB"));
      assertThat(texts(seen.get("axes"))).containsExactly("log", "log");
      assertThat(seen.get("hint").asText()).contains("↕");
      assertThat(seen.get("last").asText()).isEqualTo("broken");
      assertThat(seen.get("key").asText() + " " + seen.get("bar").asText())
          .isEqualTo("rgb(230, 159, 0) #e69f00");
      assertThat(width < 1200 || seen.get("scrolling").asInt() == 0)
          .as("no table scrolls")
          .isTrue();
    }
  }

  @Test
  void thePageSaysWhatWasComparedAndKeepsItsSecrets() throws Exception {
    String shared = "listen 80;\nproxy_pass http://app;\nrequirepass in-template9;\nlog off;\n";
    write("one.conf", shared + "workers 1;\n");
    write("four.conf", shared + "workers 4;\n");
    write(
        "s.yaml",
        """
        # Tried with --password in-comment9
        contenders:
          one:
            command: 'true'
            services: {app: {start: sleep 60, templates: {app.conf: one.conf}, env: {DB_PASSWORD: &pw "in \\"study9"}}}
          four:
            command: 'true'
            services: {app: {start: sleep 61, templates: {app.conf: four.conf}, env: {DB_PASSWORD: *pw}}}
        """);
    bakeoff(
            "study s.yaml -r 1 --out j --title 'Workers, <b>1 or 4' --setup 'true --token"
                + " in-flag9'")
        .expect(0);
    shell("rm s.yaml *.conf").expect(0);
    bakeoff("report j --export-html r.html").expect(0);
    JsonNode seen =
        probe(
            "r.html",
            1200,
            """
            all("button")[0].click();
            return {
              title: all("h1")[0].textContent, differences: all(".differences code").map((each) => each.textContent),
              copied: getSelection().toString(), text: document.body.innerText, study: atob(all("a[download]")[0].href.split(",")[1]),
            };
            """);
    assertThat(seen.get("title").asText()).isEqualTo("Workers, <b>1 or 4");
    assertThat(texts(seen.get("differences")))
        .containsExactly("sleep 60", "…\nworkers 1;", "sleep 61", "…\nworkers 4;");
    assertThat(seen.get("copied").asText()).startsWith("bakeoff study s.yaml -r 1 --title");
    assertThat(seen.get("text").asText())
        .contains("A secret in this command is masked", "Secrets are masked");
    assertThat(read("j"))
        .contains("proxy_pass http://app")
        .doesNotContain("template9", "study9", "comment9", "flag9");
    write("again.yaml", seen.get("study").asText());
    shell("touch one.conf four.conf").expect(0);
    assertThat(bakeoff("study again.yaml --dry-run").expect(0).out()).contains("sleep 61");
  }

  @Test
  void aTrendBreaksAtAChangeSurvivesReorderingAndLeadsToItsRuns() throws Exception {
    Programs.require("git");
    String commit =
        shell(
                "git init -q && git -c user.name=a -c user.email=a@localhost commit -qm one"
                    + " --allow-empty && git rev-parse --short=8 HEAD")
            .expect(0)
            .out()
            .strip();
    bakeoff("-r 1 --out 1 -n a -n b true 'true b'").expect(0);
    bakeoff("-r 2 --out 2 -n b -n a 'true b' true").expect(0);
    bakeoff("-r 1 --out 3 -n a -n b true 'true changed'").expect(0);
    bakeoff("publish 1 2 3 --site site").expect(0);
    String trend = shell("printf %s site/studies/*").out();
    assertThat(trend).containsOnlyOnce(".html");
    JsonNode seen =
        probe(
            trend,
            1200,
            """
            const lines = all("figure").map((figure) => all(".case", figure)[0].textContent + " "
              + all(".dots", figure).map((path) => path.getAttribute("d").match(/M/g).length).sort().join("+"));
            const readings = ["Home", "ArrowRight", "ArrowRight"].map((key) => {
              all(".plot")[0].dispatchEvent(new KeyboardEvent("keydown", { key }));
              return [all(".reading p")[0].textContent, all(".reading a")[0].getAttribute("href")];
            });
            return { lines, tip: readings[1].join(), links: readings.map(([, link]) => link) };
            """);
    assertThat(texts(seen.get("lines"))).containsExactlyInAnyOrder("a 3", "b 1+2");
    assertThat(seen.get("tip").asText())
        .contains("commit " + commit, JSON.readTree(lines("2").get(0)).get("id").asText());
    assertThat(texts(seen.get("links")))
        .hasSize(3)
        .allSatisfy(link -> assertThat(dir.resolve("site/studies").resolve(link)).exists());
  }
}
