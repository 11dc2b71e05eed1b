package dev.bakeoff.report.html;

import static dev.bakeoff.testing.Bisections.id;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.testing.Bisections;
import dev.bakeoff.testing.Browser;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is made of a bisection's journal. */
class BisectionReportIT extends Browser {
  private static final String SUBJECT = "<img src=x> {a|b} </script>";

  @BeforeEach
  void saveABisection() throws Exception {
    Bisections script =
        new Bisections(1, 0.001, 20, it -> it == 10 ? Double.NaN : it < 13 ? 0.04 : 0.06)
            .andCase(commit -> 0.05)
            .merging(13, 0.04, 0.06, 0.06);
    Files.write(dir.resolve("j"), Journal.bytesOf(script.run()));
    write("j", read("j").replace("Change 1002", SUBJECT));
  }

  @Test
  void thePageChartsTheCommitsThatWereMeasured() throws Exception {
    bakeoff("report j --export-html r.html").expect(0);
    JsonNode seen =
        probe(
            "r.html",
            360,
            """
            const [range, branch] = all(".chart").map((each) => echarts.getInstanceByDom(each));
            const points = (chart) => chart.getOption().series[0].data
              .map(({ value, symbol }) => value[0] + " at " + value[1].toFixed(1) + (symbol ? " culprit" : ""));
            const drawn = (chart) => all("svg text", chart.getDom()).map((each) => each.textContent);
            const tip = (chart, seriesIndex, dataIndex) => {
              chart.dispatchAction({ type: "showTip", seriesIndex, dataIndex });
              chart.getZr().flush();
              return drawn(chart).join(" ").replaceAll("\\u200b", "");
            };
            return {
              range: points(range), branch: points(branch), drawn: drawn(range), intervals: range.getOption().series[2].data.length,
              brokenTip: tip(range, 1, 0), culpritTip: tip(branch, 0, 2),
              answer: all(".verdict")[0].textContent, images: all("img").length, races: new Set(all("details:not([open]) tbody tr").map((row) => row.cells[0].textContent)).size,
            };
            """);
    List<String> range = texts(seen.get("range"));
    assertThat(range)
        .startsWith("0 at 1.0")
        .containsSequence("12 at 1.0", "13 at 1.5 culprit")
        .endsWith("20 at 1.5");
    assertThat(seen.get("intervals").asInt()).isEqualTo(range.size() - 1);
    assertThat(texts(seen.get("branch")))
        .containsExactly("0 at 1.0", "1 at 1.0", "2 at 1.5 culprit", "3 at 1.5");
    assertThat(texts(seen.get("drawn"))).contains("✕", "0013abcdefab");
    assertThat(seen.get("brokenTip").asText()).contains("0010abcdefab Change 10 broken");
    assertThat(seen.get("culpritTip").asText()).contains("1002abcdefab " + SUBJECT);
    assertThat(seen.get("answer").asText()).contains(SUBJECT);
    assertThat(seen.get("images").asInt()).isZero();
    assertThat(seen.get("races").asInt())
        .isEqualTo(lines("j").stream().filter(line -> line.contains("\"race\"")).count());
  }

  @Test
  void reportKeepsTheBisectionOrSaysThatItDoesNot() throws Exception {
    for (String same : List.of("--filter n=0", "--primary wall_time", "--accept overloaded")) {
      JsonNode summary = bakeoff("report j --summary - " + same).expect(0).json();
      assertThat(summary.at("/bisection/culprits/0/last").asText()).as(same).isEqualTo(id(1002));
    }
    for (String other : List.of("--filter n=1", "--margin 60%", "j")) {
      Result result = bakeoff("report --summary - j " + other).expect(0);
      assertThat(result.json().get("bisection").isNull()).as(other).isTrue();
      assertThat(result.err()).contains("only its two ends are reported");
    }
    assertThat(bakeoff("report j --fail-if-worse 5%").expect(3).err())
        .contains("only its two ends");
  }

  @Test
  void publishPutsNoGateOnABisection() throws Exception {
    bakeoff("publish j --site site --fail-if-worse 5%").expect(0);
    assertThat(read("site/index.html")).contains("Bisection of").doesNotContain("Gate");
  }

  @Test
  void aDamagedHistoryOrRaceIsRefused() throws Exception {
    String whole = read("j");
    write("lost", whole.replaceAll("(?m)^.*\"history\".*\n", ""));
    bakeoff("report lost").expectRefusal("no earlier history line has this race's commits");
    write("twice", whole.replaceFirst(id(3), id(4)));
    bakeoff("report twice").expectRefusal("a commit's id is damaged, or is there twice");
    write("again", whole.replaceAll("(?m)^.*\"history\".*\n", "$0$0"));
    bakeoff("report again").expectRefusal("this history is there twice");
    write("end", whole.replaceFirst("(\"history\".*)" + id(20), "$1" + id(21)));
    bakeoff("report end").expectRefusal("not the commits that the header compares");
  }
}
