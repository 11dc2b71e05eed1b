package dev.bakeoff.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What charts and tables show of given figures, in a browser. */
class ChartsIT extends Browser {
  private static final String HELPERS =
      """
      const figure = (words) => all("figure").find((each) => each.firstElementChild.textContent.includes(words));
      const chart = (words) => echarts.getInstanceByDom(figure(words).querySelector(".chart"));
      const labels = (words) => all("svg text", figure(words)).filter((each) => each.getBoundingClientRect().width).map((each) => each.textContent);
      """;

  private JsonNode see(Analysis analysis, int width, String script) throws Exception {
    write("r.html", Rendered.export("--export-html", analysis));
    return probe("r.html", width, HELPERS + script);
  }

  /** The same run with a change to each of a contender's trials in the last case. */
  private static Analysis changed(Analysis analysis, String name, UnaryOperator<Outcome> change) {
    Run run = analysis.run();
    List<CaseRecord> cases = new ArrayList<>(run.cases());
    CaseRecord last = cases.remove(cases.size() - 1);
    List<Trial> trials =
        last.trials().stream()
            .map(
                each ->
                    each.contender() == last.header().names().indexOf(name)
                        ? each.with(change.apply(each.outcome()))
                        : each)
            .toList();
    cases.add(new CaseRecord(last.header(), trials, last.ending()));
    return Analysis.of(new Run(run.study(), run.provenance(), cases));
  }

  private static Runs step(Object value, double time) {
    return Runs.ofCommands()
        .parameter("n", value.toString())
        .contender("a", time, time, time)
        .contender("b", 2 * time, 2 * time, 2 * time);
  }

  @Test
  void aSweepOverPowersOfTenHasLogAxes() throws Exception {
    JsonNode seen =
        see(
            Runs.suite(Stream.of(1, 10, 1000, 100_000).map(n -> step(n, n / 1e6)).toList()),
            1200,
            """
            const { xAxis, yAxis } = chart("by n").getOption();
            return { axes: [xAxis[0].type, yAxis[0].type], labels: labels("by n") };
            """);
    assertThat(texts(seen.get("axes"))).containsExactly("log", "log");
    assertThat(texts(seen.get("labels"))).contains("1", "10", "1000", "100000", "n, log scale");
  }

  @Test
  void ratesStandAtTheirTrueDistancesAndOverloadIsMarked() throws Exception {
    Analysis rates = Runs.suite(Stream.of(100, 200, 300, 450).map(n -> step(n, 1)).toList());
    JsonNode seen =
        see(
            changed(
                rates, "b", trial -> trial.withCaveat(CaveatCode.OVERLOADED.general("Too much."))),
            1200,
            """
            const at = (text) => { const box = all("svg text", figure("by n")).find((each) => each.textContent === text).getBoundingClientRect(); return box.x + box.width / 2; };
            return { spacing: (at("450") - at("300")) / (at("200") - at("100")), overloaded: at("overloaded") - at("450"), caption: figure("by n").firstElementChild.textContent };
            """);
    assertThat(seen.get("spacing").asDouble()).isCloseTo(1.5, within(0.03));
    assertThat(seen.get("overloaded").asDouble()).isCloseTo(0, within(2.0));
    assertThat(seen.get("caption").asText()).endsWith("b is overloaded (hollow) at 450");
  }

  @Test
  void noisyFormatsHaveLabelsErrorBarsAndWords() throws Exception {
    Metric size = new Metric("size", "B", Metric.Better.LOWER, true).with(Metric.Trait.PARETO_SIZE);
    Runs runs =
        Runs.of(Metric.seconds("time").with(Metric.Trait.PARETO_TIME))
            .also(size, 100)
            .contender("avro", 4, 9, 6)
            .also(size, 200)
            .contender("cbor", 7, 3, 5)
            .also(size, 400)
            .contender("gson", 9, 20, 5);
    JsonNode seen =
        see(
            runs.analysis(),
            1200,
            """
            return {
              labels: labels("Pareto"), legend: all("li", figure("Pareto")).map((each) => each.textContent),
              bars: all("path[stroke-width='1.5']", figure("Pareto")).length, caption: figure("Pareto").firstElementChild.textContent,
            };
            """);
    assertThat(texts(seen.get("labels"))).contains("avro", "cbor", "gson");
    assertThat(texts(seen.get("legend")))
        .containsExactly("avro ★", "cbor (too noisy)", "gson (too noisy)");
    assertThat(seen.get("bars").asInt()).isEqualTo(3);
    assertThat(seen.get("caption").asText())
        .contains("Too noisy to tell whether these are beaten: cbor, gson.");
  }

  @Test
  void theCapacityChartMarksTheLimitAndTheResult() throws Exception {
    List<RateTry> tries = List.of(tried(200, 0.004), tried(300, 0.2), tried(250, 0.02));
    Runs runs =
        Runs.of(new Metric("max_rate", "1/s", Metric.Better.HIGHER, false))
            .contender("app", 250, 250, 250);
    JsonNode seen =
        see(
            changed(runs.analysis(), "app", trial -> trial.with(Fact.RATE_TRIES, tries)),
            1200,
            "return labels('latency_p95 at each rate');");
    assertThat(texts(seen)).contains("limit 30 ms", "250/s");
  }

  private static RateTry tried(double rate, double p95) {
    return new RateTry(
        rate,
        p95 / 2,
        p95 * 2,
        0,
        p95 < 0.03,
        List.of(new RateTry.Limit("latency_p95", 0.03, p95)));
  }

  @Test
  void aPhoneShowsEveryVerdictAndRatioWithoutScrolling() throws Exception {
    String url = "http://127.0.0.1:300%d/api/v1/users/search?query=abc";
    List<Runs> cases =
        IntStream.range(0, 7)
            .mapToObj(
                n ->
                    Runs.ofCommands()
                        .parameter("benchmark", "collections.MapBench.putAndRemove" + n)
                        .contender(url.formatted(0), 1, 1.1, 0.9)
                        .contender(url.formatted(1), 1.1, 1, 0.95)
                        .contender(url.formatted(2), 200, 210, 190))
            .toList();
    JsonNode seen =
        see(
            Runs.suite(cases),
            390,
            """
            const cells = all("td.word, td.ratio");
            return { cells: cells.length, off: cells.filter((each) => each.getBoundingClientRect().right > 390).map((each) => each.textContent) };
            """);
    assertThat(seen.get("cells").asInt()).isEqualTo(7 * 2 + 7 * 5);
    assertThat(texts(seen.get("off"))).isEmpty();
  }

  @Test
  void namesSortByTheirNumbersAndPrintingDrawsEveryChart() throws Exception {
    List<Runs> cases =
        Stream.concat(Stream.of("1M", "64k", "0.5", "0.25"), IntStream.range(1, 41).boxed())
            .map(
                n ->
                    step(n, 1)
                        .contender("j=10", 3, 3, 3)
                        .contender("j=2", 4, 4, 4)
                        .contender("j=0.5", 5, 5, 5)
                        .contender("j=0.25", 6, 6, 6))
            .toList();
    JsonNode seen =
        see(
            Runs.suite(cases),
            1200,
            """
            const sorted = (table) => { all("th", table)[0].click(); return all("td:first-child", table).map((each) => each.textContent); };
            const undrawn = () => all(".chart").filter((each) => !each.querySelector("svg")).length;
            const before = undrawn();
            dispatchEvent(new Event("beforeprint"));
            return { cases: sorted(all("table")[0]), contenders: sorted(all("table")[1]), before, after: undrawn() };
            """);
    assertThat(texts(seen.get("cases")))
        .startsWith("n=0.25", "n=0.5", "n=1", "n=2")
        .endsWith("n=40", "n=64k", "n=1M");
    assertThat(texts(seen.get("contenders")))
        .containsExactly("a", "b", "j=0.25", "j=0.5", "j=2", "j=10");
    assertThat(seen.get("before").asInt()).isPositive();
    assertThat(seen.get("after").asInt()).isZero();
  }
}
