package dev.bakeoff.report.markup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.report.block.Block;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CommentRendererTest {
  private static final int GITHUBS_LIMIT = 65_536;

  @Test
  void aLargeSuiteKeepsItsWorstCasesAndCountsTheRest() {
    List<Runs> cases =
        IntStream.rangeClosed(1, 800)
            .mapToObj(
                n ->
                    Runs.ofCommands()
                        .parameter("size", "" + n)
                        .contender("old", 1, 1, 1)
                        .contender("new", n, n, n))
            .toList();
    String comment = Rendered.export("--export-markdown", Runs.suite(cases));
    long shown = comment.lines().filter(line -> line.startsWith("`size=")).count();
    assertThat(comment.getBytes(UTF_8).length).isBetween(60_000, GITHUBS_LIMIT);
    assertThat(comment)
        .contains("of 800 lines fit here.", "<summary>Details</summary>\n\n`size=800`")
        .contains("A ± is the reach", "To fit a comment, " + (800 - shown) + " cases had to be")
        .endsWith("</details>\n");
  }

  @Test
  void aGateThatIsTooLongKeepsTheStartOfItsHeadline() {
    String name = "@someone " + "é".repeat(GITHUBS_LIMIT);
    Block gate = new Block.Gate(Block.Gate.Outcome.TRIPPED, "Gate tripped: " + name, List.of(name));
    String comment = CommentRenderer.render(List.of(gate));
    assertThat(comment).startsWith("Gate tripped: `@someone` éé").endsWith("é…\n");
    assertThat(comment.getBytes(UTF_8).length).isLessThan(GITHUBS_LIMIT / 3);
  }
}
