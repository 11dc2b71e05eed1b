package dev.bakeoff.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import org.junit.jupiter.api.Test;

/** The command that a report ends with does what its sentence says. */
class AdviceIT extends Cli {
  @Test
  void itSettlesTheGateOfAStudyFileWithSeveralCasesAndLimitsOfItsOwn() throws Exception {
    write("cost", "echo $(($1 + HYPERFINE_ITERATION % 2 * 10))");
    write(
        "study.yaml",
        """
        max-runs: 6
        time-limit: 5m
        fail-if-worse: 5%
        run: {extract: '(?<cost>\\d+)', metric: 'cost:1:lower'}
        primary: cost
        parameters: {n: [85, 96]}
        contenders:
          old: echo 100
          new: bash cost {n}
        """);
    Result first = bakeoff("study study.yaml").expect(0);
    String flags = first.err().strip().replaceFirst("(?s).*\n *bakeoff ", "");
    assertThat(flags).matches("--resume \\w+ -r \\d+ --time-limit \\d+m");
    assertThat(first.text())
        .contains("Gate undecided", "About " + flags.split(" ")[3] + " rounds in all")
        .containsOnlyOnce("settle");
    assertThat(bakeoff(flags).expect(0).text()).contains("Gate passed").doesNotContain("settle");
  }
}
