package dev.bakeoff.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.model.Frame;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.testing.Browser;
import dev.bakeoff.testing.Explained;
import dev.bakeoff.testing.Rendered;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the differential flame graph shows of given stacks, in a browser. */
class FlameIT extends Browser {
  private static final String HELPERS =
      """
      const one = (selector) => document.querySelector(".flame " + selector);
      const labels = (selector = "") => all(".flame .box" + selector).map((each) => each.textContent);
      const box = (name) => all(".flame .box").find((each) => each.textContent.endsWith(name));
      const share = (name) => box(name).getBoundingClientRect().width / one(".stacks").clientWidth;
      const set = (selector, value, event) => { one(selector).value = value; one(selector).dispatchEvent(new Event(event)); };
      const press = (key) => { document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key })); return document.activeElement.textContent; };
      """;

  /** The baseline takes 100 and the contender 110. */
  private static Explained parser() {
    return new Explained()
        .stack(30, 50, "main", "parse", "parseValue")
        .stack(20, 20, "main", "parse", "parseValue", Frame.library("memchr", "libc.so"))
        .stack(40, 40, "main", "render")
        .stack(10, 0, "main", "validate");
  }

  private JsonNode see(Explained stacks, int width, String script) throws Exception {
    write("r.html", Rendered.export("--export-html", stacks.analysis()));
    return probe("r.html", width, HELPERS + script);
  }

  @Test
  void onlyClearChangesAreColouredAndTheyDifferWithoutColourToo() throws Exception {
    JsonNode seen =
        see(
            parser(),
            1200,
            """
            const looks = (name) => getComputedStyle(box(name));
            const seen = { all: labels(), grey: new Set(["all", "main", "parse", "render", "memchr"].map((name) => looks(name).background)).size,
              fills: ["render", "parseValue", "validate"].map((name) => looks(name).backgroundColor + looks(name).backgroundImage), gone: share("validate") };
            set(".widths", "0", "change");
            seen.before = share("validate");
            set(".widths", "1", "change");
            return { ...seen, after: labels() };
            """);
    assertThat(texts(seen.get("all")))
        .containsExactly("all", "main", "parse", "▲ parseValue", "memchr", "render", "▼ validate");
    assertThat(seen.get("grey").asInt()).isEqualTo(1);
    assertThat(texts(seen.get("fills")))
        .doesNotHaveDuplicates()
        .last()
        .asString()
        .contains("repeating");
    assertThat(seen.get("gone").asDouble()).isCloseTo(5 / 105.0, within(0.003));
    assertThat(seen.get("before").asDouble()).isCloseTo(0.1, within(0.003));
    assertThat(texts(seen.get("after"))).contains("render").doesNotContain("▼ validate");
  }

  @Test
  void onAPhoneATapZoomsAndGivesTheFigures() throws Exception {
    JsonNode seen =
        see(
            parser(),
            360,
            """
            box("parseValue").click();
            const seen = { zoomed: labels(), memchr: share("memchr"), told: one(".chosen").textContent, height: box("memchr").offsetHeight };
            box("all").click();
            seen.out = labels().length;
            set(".causes", "1", "change");
            return { ...seen, gone: share("validate"), toldOfGone: one(".chosen").textContent,
              tooWide: all(".flame *, .breakdown *").filter((each) => each.getBoundingClientRect().right > 361).length };
            """);
    assertThat(texts(seen.get("zoomed")))
        .containsExactlyInAnyOrder("all", "main", "parse", "▲ parseValue", "memchr");
    assertThat(seen.get("memchr").asDouble()).isCloseTo(20 / 60.0, within(0.005));
    assertThat(seen.get("told").asText())
        .contains("parseValue (parser.go)", "50.0% in main and 70.0% in HEAD", "+20.0% ±");
    assertThat(seen.get("height").asInt()).isGreaterThanOrEqualTo(24);
    assertThat(seen.get("out").asInt()).isEqualTo(7);
    assertThat(seen.get("gone").asDouble()).isCloseTo(1, within(0.005));
    assertThat(seen.get("toldOfGone").asText()).contains("-10.0% ±", "takes no time now");
    assertThat(seen.get("tooWide").asInt()).isZero();
  }

  @Test
  void theKeyboardReachesEveryBoxFromOneStop() throws Exception {
    JsonNode seen =
        see(
            parser(),
            1200,
            """
            const stops = labels("[tabindex='0']");
            box("all").focus();
            const path = ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter"].map(press);
            const zoomed = share("render");
            return { stops, path: [...path, press("ArrowUp"), press("Escape")], zoomed, out: labels().length };
            """);
    assertThat(texts(seen.get("stops"))).containsExactly("all");
    assertThat(texts(seen.get("path")))
        .containsExactly(
            "main", "parse", "render", "▼ validate", "render", "render", "main", "all");
    assertThat(seen.get("zoomed").asDouble()).isCloseTo(1, within(0.005));
    assertThat(seen.get("out").asInt()).isEqualTo(7);
  }

  @Test
  void aSearchMarksItsMatchesAndCountsTheirTimeOnce() throws Exception {
    JsonNode seen =
        see(
            parser().stack(0.01, 0.01, "main", "tiny(*)"),
            1200,
            """
            const search = (text) => { set("input", text, "input"); return [one(".found").textContent, ...labels(".match")]; };
            return { hidden: !box("tiny(*)"), value: search("E"), libc: search("libc"), tiny: search("(*"), none: search("absent") };
            """);
    assertThat(seen.get("hidden").asBoolean()).isTrue();
    assertThat(seen.at("/value/0").asText()).contains("100.0% in main and 110.0% in HEAD");
    assertThat(seen.at("/libc/0").asText()).contains("1 found: 20.0% in main and 20.0% in HEAD");
    assertThat(texts(seen.get("libc"))).endsWith("memchr").hasSize(2);
    assertThat(texts(seen.get("tiny"))).endsWith("tiny(*)").hasSize(2);
    assertThat(texts(seen.get("none"))).containsExactly("No box matches.");
  }

  @Test
  void namesStayTextOnAPublishedSite() throws Exception {
    List<String> names = List.of("</script><b>", "<!--", "<lambda>", "operator<<", "a&amp;b");
    Explained stacks = new Explained().stack(50, 50, "main");
    names.forEach(name -> stacks.stack(10, 15, "main", name));
    Journal.save(stacks.analysis().run(), dir.resolve("run.jsonl"), new Masker());
    shell(BAKEOFF + " publish run.jsonl --site site").expect(0);
    Path page;
    try (Stream<Path> files = Files.walk(dir.resolve("site/runs"))) {
      page = files.filter(file -> file.toString().endsWith(".html")).findAny().orElseThrow();
    }
    JsonNode seen =
        probe(
            dir.relativize(page).toString(),
            1200,
            HELPERS
                + """
                return { boxes: labels(".slower").map((text) => text.slice(2)), lines: all(".breakdown code").map((each) => each.textContent) };
                """);
    assertThat(texts(seen.get("boxes"))).containsExactlyInAnyOrderElementsOf(names);
    assertThat(texts(seen.get("lines"))).containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void aLargeGraphIsBoundedAndOpensOnItsDeepChange() throws Exception {
    Explained stacks = new Explained();
    for (int i = 0; i < 3000; i++) {
      stacks.stack(1, 1, "main", "group" + i % 30, "leaf" + i);
    }
    List<Object> deep = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      deep.add("level" + i);
    }
    JsonNode seen =
        see(
            stacks.stack(1, 40, deep.toArray()),
            360,
            """
            const [inner, outer] = [box("level79"), one(".stacks")].map((each) => each.getBoundingClientRect());
            return { boxes: JSON.parse(one("script").textContent).boxes.length, note: one("p").textContent,
              slower: labels(".slower"), inView: inner.top >= outer.top && inner.bottom <= outer.bottom + 1 };
            """);
    assertThat(seen.get("boxes").asInt()).isEqualTo(1000);
    assertThat(seen.get("note").asText()).contains("2,111 narrow boxes are left out");
    assertThat(texts(seen.get("slower"))).containsExactly("▲ level79");
    assertThat(seen.get("inView").asBoolean()).isTrue();
  }
}
