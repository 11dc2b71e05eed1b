package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Status;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Column;
import dev.bakeoff.report.block.Column.Role;
import dev.bakeoff.report.block.Page;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.report.block.Standing;
import dev.bakeoff.report.block.Table;
import dev.bakeoff.report.html.HtmlRenderer;
import dev.bakeoff.report.markup.CommentRenderer;
import dev.bakeoff.report.markup.Markup;
import dev.bakeoff.report.markup.MarkupRenderer;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Gates;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What holds for the terminal, the markups, the comment and the page alike. */
class EveryOutputTest {
  private static final Display IN_COLOUR =
      new Display(
          null, Display.Sort.AUTO, true, false, false, List.of(), null, Display.Command.NONE);

  private static String page(List<Block> blocks) {
    return HtmlRenderer.inSite(new Page("A title", "today", blocks), "trend.html");
  }

  private static List<String> outputs(List<Block> blocks) {
    return List.of(
        TerminalRenderer.render(blocks, false),
        MarkupRenderer.render(blocks, Markup.MARKDOWN),
        MarkupRenderer.render(blocks, Markup.ASCIIDOC),
        MarkupRenderer.render(blocks, Markup.ORGMODE),
        CommentRenderer.render(blocks),
        page(blocks));
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(each -> each.group(1)).toList();
  }

  private static List<String> redOrGreen(String terminal) {
    return matches("\u001b\\[3[12]m(.*?)\u001b", terminal);
  }

  /** The classes that report.css colours, in the order of the page's elements. */
  private static List<String> colouredClasses(String page) {
    return matches("class=\"[^\"]*\\b(better|unbeaten|worse|failed|wrong|invalid)\\b", page);
  }

  private static Block listing(String name, Cell.Verdict verdict) {
    return new Block.Listing(
        "Culprits",
        Table.of(
            Column.of("function", Role.NAME, List.of(name), Cell.Name::new),
            Column.of("change", Role.RATIO, List.of(7.9), each -> new Cell.Figure("7.9%", each)),
            Column.of("verdict", Role.VERDICT, List.of(verdict), each -> each)),
        List.of("Nothing else stands out."));
  }

  private static Runs namedLikeVerdicts(int n) {
    return Runs.ofCommands()
        .parameter("n", "" + n)
        .contender("better", 1, 1, 1)
        .contender("failed", 1, 1, 1)
        .contender("★ unbeaten", 1, 1, 1);
  }

  @Test
  void aContenderThatIsNamedLikeAVerdictIsNotColoured() {
    Analysis suite =
        Runs.suite(IntStream.range(0, 8).mapToObj(EveryOutputTest::namedLikeVerdicts).toList());
    for (Analysis analysis : List.of(namedLikeVerdicts(1).analysis(), suite)) {
      String terminal = Rendered.terminal(analysis, IN_COLOUR);
      assertThat(terminal).contains("better", "failed", "\u001b[2m");
      assertThat(redOrGreen(terminal)).isEmpty();
      assertThat(colouredClasses(Rendered.page(analysis))).isEmpty();
    }
  }

  @Test
  void aVerdictOrAStatusIsColoured() {
    Analysis analysis =
        Runs.ofCommands()
            .contender("a", 2, 2, 2)
            .contender("b", 1, 1, 1)
            .contender("c", 4, 4, 4)
            .rejected("d", Status.WRONG, "other output")
            .rejected("e", Status.UNSUPPORTED, "no nulls")
            .analysis();
    assertThat(redOrGreen(Rendered.terminal(analysis, IN_COLOUR)))
        .containsExactly("better", "worse", "wrong", "✗ d is wrong: other output");
    assertThat(colouredClasses(Rendered.page(analysis)))
        .containsExactly("better", "worse", "wrong");
  }

  @Test
  void aCellsColourFollowsItsStandingAndNotItsWords() {
    List<Block> blocks =
        List.of(
            listing("worse", new Cell.Verdict("better than feared", Standing.WORSE)),
            listing("better", new Cell.Verdict("failed to differ", Standing.SAME)));
    assertThat(TerminalRenderer.render(blocks, true))
        .containsOnlyOnce("\u001b[3")
        .contains("\u001b[31mbetter than feared");
    assertThat(colouredClasses(page(blocks))).containsExactly("worse");
  }

  @Test
  void aSectionThatNoRendererKnowsIsShownByAll() {
    List<Block> section =
        List.of(
            new Block.Heading(2, "Why it is slower"),
            Block.Paragraph.of(Block.Paragraph.Tone.PLAIN, "One function grew."),
            listing("parseValue", new Cell.Verdict("grew", Standing.WORSE)),
            new Block.Fold(
                "More",
                List.of(
                    new Block.Remarks(List.of(new Remark(Remark.Kind.CAVEAT, "Few samples."))))));
    assertThat(outputs(section))
        .allSatisfy(
            output ->
                assertThat(output)
                    .containsSubsequence(
                        "Why it is slower",
                        "One function grew.",
                        "Culprits",
                        "parseValue",
                        "7.9%",
                        "! Few samples.")
                    .contains("Nothing else stands out."));
  }

  @Test
  void aUsersTextStaysTextInEveryBlock() {
    String text = "<i>\u001b[2Jx</i>";
    List<Block> blocks =
        List.of(
            new Block.Heading(1, text),
            Block.Paragraph.of(Block.Paragraph.Tone.NOTICE, text),
            new Block.Remarks(List.of(new Remark(Remark.Kind.ERROR, text, List.of(text)))),
            new Block.Gate(Block.Gate.Outcome.TRIPPED, text, List.of(text)),
            listing(text, new Cell.Verdict(text, Standing.SAME)),
            new Block.Fold(text, List.of()));
    assertThat(outputs(blocks)).noneMatch(output -> output.contains("\u001b"));
    assertThat(page(blocks)).contains("&lt;i&gt;x").doesNotContain("<i>");
    assertThat(CommentRenderer.render(blocks).replace("`<i>x</i>`", "")).doesNotContain("<i>");
  }

  @Test
  void theGateIsInEveryOutput() {
    Analysis analysis =
        Runs.ofCommands()
            .contender("old", 1, 1, 1)
            .contender("new", 2, 2, 2)
            .analysis()
            .gated(Gates.FIVE_PERCENT);
    assertThat(
            List.of(
                Rendered.terminal(analysis, Display.PLAIN),
                Rendered.problems(analysis),
                Rendered.export("--export-markdown", analysis),
                Rendered.export("--export-asciidoc", analysis),
                Rendered.export("--export-orgmode", analysis),
                Rendered.export("--export-html", analysis),
                Rendered.page(analysis)))
        .allSatisfy(output -> assertThat(output).containsOnlyOnce("Gate tripped: new is 2.0×"));
    assertThat(Rendered.page(analysis)).contains("class=\"verdict gate tripped\"");
  }
}
