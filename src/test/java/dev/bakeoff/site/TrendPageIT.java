package dev.bakeoff.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Browser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a browser draws of a trend, and what a finger, a mouse and a keyboard do there. */
class TrendPageIT extends Browser {
  private static final String HELPERS =
      """
      const shown = () => all("figure").filter((figure) => figure.offsetHeight);
      const names = () => shown().map((figure) => figure.querySelector(".case").textContent);
      const plot = all(".plot")[0];
      const places = (kind) => all("." + kind, plot).flatMap((path) =>
        [...path.getAttribute("d").matchAll(/M([\\d.]+) ([\\d.]+)/g)].map((found) => found.slice(1).map(Number)));
      const reading = () => all(".reading p")[0].textContent;
      const press = (key) => (plot.dispatchEvent(new KeyboardEvent("keydown", { key })), reading());
      const point = (pointerType, x, ...types) => {
        const clientX = plot.getBoundingClientRect().left + x;
        types.forEach((type) => plot.dispatchEvent(new PointerEvent(type, { pointerType, clientX })));
        return reading();
      };
      const opened = [];
      all(".reading")[0].addEventListener("click", (event) => {
        event.preventDefault();
        if (event.target.href) opened.push(event.target.getAttribute("href"));
      });
      """;

  private JsonNode look(List<PublishedRun> runs, int width, String script) throws Exception {
    for (Map.Entry<String, String> file : Nights.pagesOf(runs).entrySet()) {
      write(file.getKey(), file.getValue());
    }
    return probe(Nights.trendOf(runs), width, HELPERS + script);
  }

  @Test
  void everyCaseHasAChartWithTheChangedOneFirstAndAFilterFindsTheRest() throws Exception {
    JsonNode seen =
        look(
            new Nights(200, (benchmark, night) -> benchmark == 150 && night >= 9 ? 0.02 : 0.01)
                .alone(14),
            1200,
            """
            const seen = {
              names: names(), drawn: all(".plot svg").length, marks: all(".plot .mark").length,
              mark: places("mark")[0][0], dots: places("dots"),
            };
            const field = all("input")[0];
            field.value = "parse/199";
            field.dispatchEvent(new Event("input"));
            return { ...seen, found: names(), foundDrawn: all("svg", shown()[0]).length, count: all("[role=status]")[0].textContent };
            """);
    assertThat(texts(seen.get("names"))).hasSize(200).startsWith("Parse/150");
    assertThat(seen.get("drawn").asInt()).isBetween(1, 50);
    assertThat(seen.get("marks").asInt()).isEqualTo(1);
    assertThat(seen.get("dots")).hasSize(14);
    assertThat(seen.get("mark").asDouble())
        .isStrictlyBetween(seen.at("/dots/7/0").asDouble(), seen.at("/dots/8/0").asDouble());
    assertThat(seen.at("/dots/8/1").asDouble()).isLessThan(seen.at("/dots/7/1").asDouble() - 50);
    assertThat(texts(seen.get("found"))).containsExactly("Parse/199");
    assertThat(seen.get("foundDrawn").asInt()).isEqualTo(1);
    assertThat(seen.get("count").asText()).isEqualTo("1 of 200 charts");
  }

  @Test
  void failedRunsAreGapsAndTheAxisKeepsItsUnit() throws Exception {
    JsonNode seen =
        look(
            new Nights(1, (benchmark, night) -> night % 3 == 0 ? Double.NaN : 0.01).alone(6),
            1200,
            """
            return {
              strokes: places("strokes").length, crosses: places("failed").length,
              ticks: all(".tick", plot).map((tick) => tick.textContent), last: reading(),
            };
            """);
    assertThat(seen.get("strokes").asInt()).isEqualTo(2);
    assertThat(seen.get("crosses").asInt()).isEqualTo(2);
    assertThat(texts(seen.get("ticks"))).contains("10 ms").allMatch(tick -> tick.endsWith(" ms"));
    assertThat(seen.get("last").asText()).startsWith("✕ failed\ncommit c06");
  }

  @Test
  void aChainNamesEachMeasuredCommitAndRingsThePointThatTrippedTheGate() throws Exception {
    JsonNode seen =
        look(
            new Nights(2, (benchmark, night) -> benchmark == 2 && night >= 2 ? 1.5 : 1).chained(3),
            1200,
            """
            const readings = [press("Home"), press("ArrowRight"), press("ArrowRight"), press("End"), press("ArrowLeft")];
            press("Enter");
            return {
              readings, opened, caption: all("figcaption")[0].textContent, dots: places("dots"),
              rings: all(".plot .tripped").map((ring) => Number(ring.getAttribute("cx"))),
            };
            """);
    assertThat(texts(seen.get("readings")))
        .extracting(text -> text.replaceAll("(?s).*commit (...).*", "$1"))
        .containsExactly("c00", "c01", "c02", "c03", "c02");
    assertThat(seen.at("/readings/2").asText()).contains("1.5 s", "50% slower", "gate tripped\n");
    assertThat(seen.get("rings")).containsExactly(seen.at("/dots/2/0"));
    assertThat(seen.get("caption").asText()).contains("Parse/2", "chained from", "at c00");
    assertThat(texts(seen.get("opened"))).containsExactly("../runs/commit2/index.html");
  }

  @Test
  void onAPhoneATapReadsAPointAndNothingOverflows() throws Exception {
    JsonNode seen =
        look(
            new Nights(2, (benchmark, night) -> night >= 9 ? 0.02 : 0.01).alone(14),
            360,
            """
            const tapped = point("touch", places("dots")[2][0], "pointerdown", "click");
            const [link, byTap] = [all(".reading a")[0].getAttribute("href"), opened.length];
            point("mouse", places("dots")[4][0], "pointermove", "pointerdown", "click");
            const beyond = all("main *:not(svg *)").filter((each) => each.getBoundingClientRect().right > 360);
            return { tapped, link, byTap, opened, beyond: beyond.map((each) => each.outerHTML) };
            """);
    assertThat(seen.get("tapped").asText()).contains(" ms", "commit c03", "Run of 1970-01-03");
    assertThat(seen.get("link").asText()).isEqualTo("../runs/night3/index.html");
    assertThat(seen.get("byTap").asInt()).isZero();
    assertThat(texts(seen.get("opened"))).containsExactly("../runs/night5/index.html");
    assertThat(seen.get("beyond")).isEmpty();
  }
}
