package dev.bakeoff.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.export.CollapsedStacks;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Explained;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How explanations read in each output. In most of these, the baseline takes 100. */
class BreakdownsTest {
  private static final Frame CHANGED = new Frame("parseValue", "parser.go", 9, Frame.Role.CHANGED);

  private static Explained parser() {
    return new Explained()
        .stack(50, 50, "main")
        .stack(40, 48, "main", CHANGED)
        .stack(10, 11.3, Frame.library("memchr", ""));
  }

  private static String terminal(Analysis analysis) {
    return Rendered.terminal(analysis, Display.PLAIN);
  }

  private static String unwrapped(Analysis analysis) {
    return terminal(analysis).replaceAll("\\s+", " ");
  }

  private static Analysis suite(int size, Explained stacks, Profiles profiles) {
    List<Runs> cases =
        IntStream.range(0, size)
            .mapToObj(i -> stacks.timed(Runs.ofCommands().parameter("n", "" + i)))
            .toList();
    return Explained.inEachCase(Runs.suite(cases), profiles).gated(Gates.FIVE_PERCENT);
  }

  @Test
  void aBenchmarkAtTwoRevisionsGoesByItsNameAlone() {
    Run run = parser().analysis().run();
    CaseRecord record = run.cases().get(0);
    List<ContenderHeader> revisions =
        record.header().names().stream()
            .map(name -> new ContenderHeader(name, "go", Map.of(), Map.of("commit", "abc")))
            .toList();
    CaseHeader header =
        new CaseHeader(Map.of("benchmark", "Parse/medium"), revisions, true, List.of());
    assertThat(
            terminal(
                Analysis.of(new Run(run.study(), run.provenance(), List.of(record.with(header))))))
        .matches(
            Pattern.compile(
                """
                .*
                Parse/medium is 9.3% slower \\(9.2% to 9.4%\\), because of:
                  \\+8.0% ± 0.\\d  parseValue       parser.go  changed in HEAD, called by main
                  \\+1.3% ± 0.\\d  memchr
                  \\+0.0% ± 0.\\d  everything else
                """,
                Pattern.DOTALL));
  }

  @Test
  void theLinesAddUpAsPrintedAndTheWaitingKeepsItsOwn() {
    Explained stacks = new Explained().stack(10, 11.04, "main", Frame.WAITING);
    IntStream.range(0, 9).forEach(i -> stacks.stack(10, 12.04 + i, "main", "f" + i));
    String text = terminal(stacks.analysis());
    assertThat(text)
        .containsSubsequence("55% slower", "f8", "f4", "waiting", "4 smaller clear changes")
        .doesNotContain("f3");
    BigDecimal sum =
        Pattern.compile("(?m)^ +([-+][\\d.]+)%")
            .matcher(text)
            .results()
            .map(each -> new BigDecimal(each.group(1)))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    assertThat(sum).isEqualByComparingTo("55.4");
  }

  @Test
  void eachCauseSaysWhatBecameOfItsFunction() {
    Explained stacks =
        new Explained()
            .stack(40, 40, "main")
            .stack(20, 30, "main", "load", Frame.library("qsort", "libc.so"))
            .stack(20, 25, "main", "save", "before")
            .stack(10, 0, "main", "load", "check")
            .stack(10, 0, "main", "save", "old")
            .stack(0, 14, "main", "save", "renamed")
            .stack(0, 3, "added");
    assertThat(unwrapped(stacks.analysis()))
        .contains(
            "renamed parser.go in place of old, called by save",
            "added parser.go took no time before");
    assertThat(unwrapped(parser().stack(10, 0, "check").analysis()))
        .contains("check parser.go takes no time now");
    assertThat(unwrapped(parser().stack(10, 30, "load", Frame.library("qsort", "")).analysis()))
        .contains("load parser.go mostly in qsort");
  }

  @Test
  void theHeadlineIsTrueWhateverTheVerdict() {
    assertThat(unwrapped(new Explained().stack(50, 30, "a").stack(50, 50, "b").analysis()))
        .contains("HEAD is 20% faster than main (19.9% to 20.1%), because of: -20.0%");
    assertThat(unwrapped(new Explained().stack(50, 40, "a").stack(50, 60, "b").analysis()))
        .contains(
            "HEAD takes the same time as main (between 0.07% faster and 0.07% slower)",
            "but these parts changed:");
    Explained equal = new Explained().stack(100, 100, "a");
    assertThat(unwrapped(equal.analysis()))
        .contains("and no function stands out.")
        .doesNotContain("everything else", "--explain-time");
    Runs noisy = Runs.ofCommands().contender("main", 1, 1, 1).contender("HEAD", 0.8, 1, 1.3);
    assertThat(unwrapped(Explained.inEachCase(noisy.analysis(), equal.profiles("wall_time"))))
        .contains("HEAD may take more or less time than main", "--explain-time");
  }

  @Test
  void aTimeThatIsNotThePrimaryIsNamed() {
    Metric cpu = Metric.seconds("server_cpu_per_request");
    Runs runs = Runs.of(Metric.seconds("latency_mean"));
    runs.also(cpu, 100).contender("main", 1, 1, 1).also(cpu, 109.3).contender("HEAD", 1, 1, 1);
    assertThat(unwrapped(Explained.inEachCase(runs.analysis(), parser().profiles(cpu.name()))))
        .contains(
            "HEAD is 9.3% slower than main in server_cpu_per_request",
            "and not latency_mean, on which the verdict rests");
  }

  @Test
  void aProblemIsSaidOnceInEveryOutput() {
    Profiles problem = new Profiles("wall_time", List.of(), Map.of(0, "Keep its symbols."));
    Analysis analysis = suite(9, parser(), problem);
    assertThat(
            List.of(
                terminal(analysis),
                Rendered.problems(analysis),
                Rendered.page(analysis),
                Rendered.export("--export-markdown", analysis),
                Rendered.export("--export-orgmode", analysis)))
        .allSatisfy(
            text ->
                assertThat(text)
                    .containsOnlyOnce("Not explained: Keep its symbols.")
                    .doesNotContain("stands out"));
    assertThat(CollapsedStacks.of(analysis)).isEmpty();
  }

  @Test
  void aProblemThatOnlySomeHaveSaysWhose() {
    Profiles problem = new Profiles("wall_time", List.of(), Map.of(1, "Keep its symbols."));
    Run run = suite(3, parser(), problem).run();
    List<CaseRecord> cases = new ArrayList<>(run.cases());
    cases.set(0, cases.get(0).with(parser().profiles("wall_time")));
    assertThat(unwrapped(Analysis.of(new Run(run.study(), run.provenance(), cases))))
        .contains("Not explained for HEAD at n=1 and 1 more: Keep its symbols.");
  }

  @Test
  void explanationsStandByTheGateOfALargeSuiteAndFitTheComment() {
    Analysis analysis = suite(400, parser(), parser().profiles("wall_time"));
    assertThat(terminal(analysis)).containsSubsequence("--details", "parseValue", "Gate tripped");
    String comment = Rendered.export("--export-markdown", analysis);
    assertThat(comment.getBytes(UTF_8).length).isLessThanOrEqualTo(64_000);
    assertThat(comment)
        .containsSubsequence("Gate tripped", "`parseValue`", "worst first", "<details>")
        .containsOnlyOnce("further explanations had to be left out");
  }

  @Test
  void aLongLineKeepsItsFunctionBesideItsFile() {
    Analysis analysis = parser().stack(10, 40, "caller".repeat(12), "load").analysis();
    assertThat(terminal(analysis)).containsPattern("load +parser.go\n +called by caller");
  }

  @Test
  void longNamesLoseTheirTemplateArgumentsAndFitTheTerminal() {
    String arguments = "std::basic_string<char, std::char_traits<char>, std::allocator<char> >";
    Frame library = Frame.library("x".repeat(3000), "");
    Analysis analysis =
        parser()
            .stack(10, 40, "Table<" + arguments + ", " + arguments + ">::operator<<", library)
            .analysis();
    assertThat(terminal(analysis).lines()).allMatch(line -> Text.width(line) <= Text.COLUMNS);
    assertThat(unwrapped(analysis))
        .contains("Table<std::basic_string<…>, std::basic_string<…>>::operator<<");
  }

  @Test
  void namesStayTextInMarkdownAndWholeInTheSummary() throws IOException {
    for (String name :
        List.of("<lambda>", "operator<<", "</script>", "a|b", "@user", "a;b", "a`b")) {
      Analysis analysis = parser().stack(10, 40, name, "callee").stack(5, 80, name).analysis();
      String code = name.contains("`") ? "`` " + name + " ``" : "`" + name + "`";
      assertThat(Rendered.export("--export-markdown", analysis))
          .contains(code + " in `parser.go`", "called by " + code);
      assertThat(terminal(analysis)).contains("  " + name + "  ");
      assertThat(explanations(analysis).at("/0/functions/0/name").asText()).isEqualTo(name);
    }
  }

  private static JsonNode explanations(Analysis analysis) throws IOException {
    return new ObjectMapper()
        .readTree(Rendered.export("--summary", analysis))
        .at("/cases/0/explanations");
  }

  @Test
  void theSummaryHasTheClearChangesLargestFirst() throws IOException {
    JsonNode first = explanations(parser().analysis()).get(0);
    assertThat(first.get("baseline").asText()).isEqualTo("main");
    assertThat(first.get("contender").asText()).isEqualTo("HEAD");
    assertThat(first.get("functions").findValuesAsText("name"))
        .containsExactly("parseValue", "memchr");
    JsonNode function = first.at("/functions/0");
    assertThat(function.get("file").asText()).isEqualTo("parser.go");
    assertThat(function.get("changed").asBoolean()).isTrue();
    assertThat(function.get("change").asDouble())
        .isCloseTo(0.08, within(1e-6))
        .isStrictlyBetween(function.get("low").asDouble(), function.get("high").asDouble());
    assertThat(first.at("/functions/1/file").isNull()).isTrue();
    assertThat(explanations(parser().timed(Runs.ofCommands()).analysis()).toString())
        .isEqualTo("[]");
  }

  @Test
  void collapsedStacksAreScaledByTheTimedRatioAndKeepToTheirFormat() {
    Frame other = new Frame("f", "other.go", 1, Frame.Role.OWN);
    Explained stacks =
        new Explained().stack(3, 3, "a;b", "thread 12").stack(0.5, 0.5, "f").stack(0.5, 0.5, other);
    Runs runs =
        Runs.ofCommands()
            .parameter("file", "../é")
            .contender("a/b", 1, 1, 1)
            .contender("a b", 2, 2, 2);
    assertThat(
            CollapsedStacks.of(Explained.inEachCase(runs.analysis(), stacks.profiles("wall_time"))))
        .containsExactly(
            Map.entry(
                "1-file.1-a_b.collapsed",
                "a:b;thread_12 750000\nf (other.go) 125000\nf (parser.go) 125000\n"),
            Map.entry(
                "1-file.2-a_b.collapsed",
                "a:b;thread_12 1500000\nf (other.go) 250000\nf (parser.go) 250000\n"));
  }
}
